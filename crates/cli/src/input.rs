//! What `sample` and `explain` take: the rows of a logits file with flags, or a request file.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Error, Result};
use clap::builder::BoolishValueParser;
use tokdraw::{Dialect, Dtype, Layers, TokenText};
use tokdraw_cli::files::{LogitsFile, load_text, load_tokenizer};
use tokdraw_testkit::flags::{Ids, SamplingFlags};
use tokdraw_testkit::parse::{Hints, Rows, TableHints};
use tokdraw_testkit::sizes;
use tokdraw_testkit::{Request, dtype_named};

use crate::output;
use crate::requests::RequestFile;

/// A request, or the reason to refuse it.
pub type Entry = Result<Request, String>;

pub enum Next<T> {
    Item(T),
    /// Nothing more has arrived yet.
    Pause,
    End,
}

#[derive(clap::Args)]
pub struct InputFlags {
    /// Logits as .npy, .npz, .safetensors, JSON, CSV or raw bytes, a row a sequence; - is standard input
    #[arg(required_unless_present = "requests")]
    file: Option<PathBuf>,
    /// JSON requests, one a line, pretty-printed or in an array; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "RowFlags", "SamplingFlags"])]
    requests: Option<PathBuf>,
    /// A tokenizer.json, for the text of the tokens
    #[arg(long, value_name = "FILE")]
    tokenizer: Option<PathBuf>,
    #[command(flatten)]
    row: RowFlags,
    #[command(flatten)]
    sampling: SamplingFlags,
}

#[derive(clap::Args)]
struct RowFlags {
    /// Which tensor of a .safetensors or .npz file
    #[arg(long, value_name = "NAME")]
    tensor: Option<String>,
    /// Whether a table's first line is a header [default: told from it]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    header: Option<bool>,
    /// Whether a table's first column numbers its lines [default: told from it]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    index: Option<bool>,
    /// Whether a table's commas are decimal marks [default: told from it]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    decimal_comma: Option<bool>,
    /// Use only this row of the file
    #[arg(long, value_name = "N")]
    row: Option<u32>,
    /// Take the file's rows as the steps of one sequence
    #[arg(long, conflicts_with = "row")]
    rows_as_steps: bool,
    /// Round the logits to f32, f16 or bf16; also the format of raw bytes [default: the file's]
    #[arg(long, value_parser = dtype_named)]
    dtype: Option<Dtype>,
    /// The true vocabulary, when rows are padded; also the length of raw rows
    #[arg(long, value_name = "N")]
    vocab: Option<u32>,
    /// Tokens to draw from each row [default: 1]
    #[arg(long, value_name = "N")]
    steps: Option<u32>,
    /// The prompt's tokens, with commas between them
    #[arg(long, value_name = "IDS", allow_hyphen_values = true)]
    prompt: Option<Ids>,
    /// Tokens already generated
    #[arg(long, value_name = "IDS")]
    generated: Option<Ids>,
    /// Verify these tokens in one speculative step
    #[arg(long, value_name = "IDS", allow_hyphen_values = true)]
    draft: Option<Ids>,
    /// Make the draft a tree: each node's parent, or -1
    #[arg(long, value_name = "NODES", requires = "draft", allow_hyphen_values = true)]
    parents: Option<Ids>,
    /// List each row's N best candidates instead of drawing
    #[arg(long, value_name = "N")]
    propose: Option<u32>,
    /// Take this token out of what the chain keeps
    #[arg(long, value_name = "ID")]
    exclude: Option<u32>,
    /// Report this token's raw log-probability
    #[arg(long, value_name = "ID")]
    score: Option<u32>,
    /// Report its rank too, and the first N tokens
    #[arg(long, value_name = "N", requires = "score")]
    score_top: Option<u32>,
    /// Report these tokens' raw log-probabilities and ranks
    #[arg(long, value_name = "IDS")]
    scores: Option<Ids>,
    /// A model's generation_config.json, under the flags
    #[arg(long, value_name = "FILE")]
    generation_config: Option<PathBuf>,
    /// The body of a client's request, over the config and under the flags
    #[arg(long, value_name = "FILE")]
    request: Option<PathBuf>,
    /// The request's dialect: openai, llama.cpp, ollama or transformers [default: openai]
    #[arg(long)]
    dialect: Option<Dialect>,
    /// Report every kept token
    #[arg(long)]
    distribution: bool,
    /// Report the text that a client is sent
    #[arg(long, requires = "tokenizer")]
    text: bool,
}

pub enum Input<'a> {
    Requests(RequestFile),
    Rows(FileRows<'a>),
}

pub struct FileRows<'a> {
    flags: &'a InputFlags,
    file: LogitsFile,
    rows: Range<u32>,
    text: Option<TokenText>,
    /// The model's config and the client's request.
    layers: [Option<String>; 2],
}

pub fn open_logits(path: &std::path::Path, hints: &Hints, rows: &Rows) -> Result<LogitsFile> {
    let file = LogitsFile::open(path, hints).map_err(Error::msg)?;
    for notice in file.notices_for(rows) {
        output::notice(format_args!("{}: {notice}", path.display()));
    }
    Ok(file)
}

impl<'a> Input<'a> {
    pub fn open(flags: &'a InputFlags) -> Result<Self> {
        let text =
            flags.tokenizer.as_deref().map(load_tokenizer).transpose().map_err(Error::msg)?;
        if let Some(path) = &flags.requests {
            return RequestFile::open(path, text).map(Self::Requests);
        }
        let row = &flags.row;
        let table =
            TableHints { header: row.header, index: row.index, decimal_comma: row.decimal_comma };
        let hints = Hints { tensor: row.tensor.clone(), dtype: row.dtype, vocab: row.vocab, table };
        let file = open_logits(&flags.file.clone().unwrap_or_default(), &hints, &row.rows(0))?;
        let rows = match row.row {
            Some(row) => row.min(file.rows())..row.min(file.rows()) + 1,
            None => 0..if row.rows_as_steps { 1 } else { file.rows() },
        };
        let [model, client] = [&row.generation_config, &row.request]
            .map(|path| path.as_deref().map(load_text).transpose().map_err(Error::msg));
        Ok(Self::Rows(FileRows { flags, file, rows, text, layers: [model?, client?] }))
    }

    /// What its entries are called, and the number of the first.
    pub fn numbering(&self) -> (&'static str, usize) {
        match self {
            Self::Requests(_) => ("request", 1),
            Self::Rows(file) => ("row", file.rows.start as usize),
        }
    }

    /// If the caller `owes` replies, this gives a pause rather than wait for more input.
    pub fn next(&mut self, owes: bool) -> Result<Next<Entry>> {
        match self {
            Self::Requests(file) => file.next(owes),
            Self::Rows(file) => Ok(file.rows.next().map_or(Next::End, |row| {
                let row = file.flags.row.row.unwrap_or(row);
                Next::Item(file.request(row).map_err(|error| format!("row {row}: {error}")))
            })),
        }
    }
}

impl RowFlags {
    fn steps(&self) -> Option<u32> {
        self.steps.or(self.draft.as_ref().map(|draft| draft.0.len() as u32 + 1))
    }

    fn rows(&self, row: u32) -> Rows {
        if self.rows_as_steps { Rows::Steps(self.steps()) } else { Rows::One(row) }
    }
}

impl FileRows<'_> {
    /// Returns whether there were more.
    pub fn skip_rest(&mut self) -> bool {
        !std::mem::take(&mut self.rows).is_empty()
    }

    fn request(&mut self, row: u32) -> Result<Request> {
        let InputFlags { row: flags, sampling, .. } = self.flags;
        let ids = |ids: &Option<Ids>| ids.clone().map(|ids| ids.0);
        let logits = self.file.take(&flags.rows(row)).map_err(Error::msg)?;
        let mut request = Request {
            vocab: flags.vocab.unwrap_or(logits.width),
            steps: flags.steps().unwrap_or(logits.rows()),
            logits,
            params: sampling.params(row.into()),
            prompt: ids(&flags.prompt).unwrap_or_default(),
            generated: ids(&flags.generated).unwrap_or_default(),
            exclude: flags.exclude,
            distribution: flags.distribution,
            score: flags.score,
            score_top: flags.score_top,
            scores: ids(&flags.scores).unwrap_or_default(),
            draft: ids(&flags.draft),
            parents: ids(&flags.parents),
            propose: flags.propose,
            text: self.text.clone(),
            wants_text: flags.text,
            left: None,
        };
        if flags.rows_as_steps {
            sizes::check_a_row_a_step(&request)?;
        }
        if flags.dialect.is_some() || self.layers.iter().any(Option::is_some) {
            let (config, [model, client]) = (request.config(), &self.layers);
            let layers = Layers::new(&config).prompt_len(request.prompt.len() as u32);
            let layers = flags.dialect.map_or(layers, |dialect| layers.dialect(dialect));
            let layers = model.as_ref().map_or(layers, |json| layers.generation_config(json));
            let layers = client.as_ref().map_or(layers, |json| layers.request(json));
            let reading = sampling.read_over(layers, row.into())?;
            (request.params, request.left) = (reading.params, Some(reading.left));
        }
        Ok(sizes::validate(&request).map(|()| request)?)
    }
}
