//! Reading one request of a request file.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::json::{Numbers, find_member, quote_non_finite};
use super::run::MOST_REPORTED;
use super::{Matrix, Request, dtype_named};
use crate::api::error::{check_limit, check_tokens};
use crate::api::slots::Slots;
use crate::params::field::{Field, fields, parse_object};
use crate::{Draw, Dtype, Error, Layers, Params, Result, TokenText, limits};

/// The most values beside the logits, which bounds the memory of their tree.
const MOST_VALUES: u32 = 4 << 20;

/// Which of a file's rows are read.
#[derive(Clone, Debug)]
pub enum Rows {
    /// The first, since the request names none.
    Unsaid,
    One(u32),
    /// Every position of every sequence in order, up to so many.
    Steps(Option<u32>),
}

/// What is said about a file that its bytes may not tell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hints {
    pub tensor: Option<String>,
    pub dtype: Option<Dtype>,
    pub vocab: Option<u32>,
}

/// Gives the files that requests name.
pub trait Files {
    fn logits(&mut self, path: &str, hints: Hints, rows: Rows) -> Result<Matrix, String>;

    fn tokenizer(&mut self, _path: &str) -> Result<TokenText, String> {
        Err("no tokenizer can be read here".into())
    }

    /// For a request that brings none.
    fn usual_text(&self) -> Option<TokenText> {
        None
    }

    /// Hears of a reading that the user may not have meant.
    fn warn(&mut self, _notice: &str) {}
}

/// These rows stand for any file.
impl Files for Matrix {
    fn logits(&mut self, _: &str, hints: Hints, rows: Rows) -> Result<Matrix, String> {
        let row = if let Rows::One(row) = rows { row } else { 0 };
        let found =
            (row < self.rows()).then(|| self.row_as(row, hints.dtype.unwrap_or(self.dtype)));
        found.ok_or_else(|| format!("there is no row {row}"))
    }
}

pub(super) fn column_notice(shape: &[usize]) -> Option<String> {
    let rows: usize = shape.iter().product();
    (shape.last() == Some(&1) && rows > 1).then(|| {
        format!("the shape {shape:?} is a column, so it is read as {rows} vocabularies of one token; flatten it if it is one row")
    })
}

pub fn parse_request(text: &str, files: &mut dyn Files) -> Result<Request> {
    let text = quote_non_finite(text.trim_start_matches('\u{feff}'));
    let (object, inline) = split_off_logits(&text)?;
    let get = |name| fields(&object).find(|field| field.name == name);
    let mut request = Request::default();
    let params =
        Params::new().with_json(&object, |field| read_field(&mut request, field, files))?;

    let (vocab, steps) = (get("vocab").map(Field::count), get("steps").map(Field::count));
    let (vocab, dtype) = (vocab.transpose()?, get("dtype").map(read_dtype).transpose()?);
    let steps = steps.transpose()?.or(request.draft.as_ref().map(|_| request.rows_in_a_step()));
    let is_one_a_step;
    (request.logits, is_one_a_step) = match (inline, get("logits")) {
        (Some(text), _) => read_inline(text, dtype.unwrap_or_default(), files)?,
        (_, Some(field)) => read_file(field, Hints { tensor: None, dtype, vocab }, steps, files)?,
        _ => return Err(Error::invalid("logits", "is missing")),
    };
    request.vocab = vocab.unwrap_or(request.logits.width);
    request.steps = steps.unwrap_or(request.logits.rows());
    if is_one_a_step {
        request.check_a_row_a_step()?;
    }
    (request.params, request.text) = (params, request.text.or_else(|| files.usual_text()));
    if ["generation_config", "request", "dialect"].into_iter().any(|name| get(name).is_some()) {
        let config = request.config();
        let mut layers = Layers::new(&config).prompt_len(request.prompt.len() as u32);
        if let Some(field) = get("dialect") {
            layers = layers.dialect(field.text()?.parse()?);
        }
        let [model, client] =
            ["generation_config", "request"].map(|name| get(name).map(Field::object).transpose());
        let reading =
            layers.read_objects(model?, client?, |params| params.with_json(&object, |_| Ok(())))?;
        (request.params, request.left) = (reading.params, Some(reading.left));
    }
    request.validate().map(|()| request)
}

/// The request's fields, and apart from them the text of logits that it lists.
fn split_off_logits(text: &str) -> Result<(Map<String, Value>, Option<&str>)> {
    let found =
        find_member(text, "logits").map_err(|cause| Error::invalid("JSON", cause.to_string()))?;
    let inline = found.0.filter(|logits| logits.starts_with('['));
    let start = inline.map_or(0, |logits| logits.as_ptr().addr() - text.as_ptr().addr());
    let parts = match inline {
        Some(logits) => [&text[..start], "null", &text[start + logits.len()..]],
        None => [text, "", ""],
    };
    let weight = |byte| match byte {
        b',' => 1,
        b'[' | b':' => 3,
        b'{' => 16,
        _ => 0,
    };
    let values = parts.iter().flat_map(|part| part.bytes()).map(weight).sum();
    check_limit("values beside the logits", values, MOST_VALUES)?;
    Ok((parse_object(&parts.concat())?, inline))
}

fn read_field(request: &mut Request, field: Field, files: &mut dyn Files) -> Result<()> {
    match field.name {
        "prompt" => request.prompt = field.list(read_prompt_id)?,
        "generated" => request.generated = field.tokens()?,
        "exclude" => request.exclude = Some(field.count()?),
        "score" => request.score = Some(field.count()?),
        "score_top" => request.score_top = Some(field.count()?),
        "scores" => request.scores = field.tokens()?,
        "distribution" => request.distribution = field.flag()?,
        "draft" => request.draft = Some(field.list(read_id_or_none)?),
        "parents" => request.parents = Some(field.list(read_id_or_none)?),
        "propose" => request.propose = Some(field.count()?),
        "token_text" | "tokenizer" if request.text.is_some() => {
            return Err(Error::invalid("tokenizer", "cannot be combined with token_text"));
        }
        "token_text" => request.text = Some(TokenText::new(field.list(read_bytes)?)?),
        "tokenizer" => {
            let text = files.tokenizer(field.text()?);
            request.text = Some(text.map_err(|problem| Error::invalid("tokenizer", problem))?);
        }
        "name" | "expect" | "logits" | "dtype" | "vocab" | "steps" => {}
        "generation_config" | "request" | "dialect" => {}
        name => return Err(Error::invalid(name, "is not a field of a request")),
    }
    Ok(())
}

/// A negative placeholder is the id that its 32 bits spell.
fn read_prompt_id(field: Field) -> Result<u32> {
    let signed = field.value.as_i64().and_then(|id| i32::try_from(id).ok());
    signed.map_or_else(|| field.count(), |id| Ok(id as u32))
}

fn read_id_or_none(field: Field) -> Result<u32> {
    if field.value.as_f64() == Some(-1.0) { Ok(Draw::PADDING) } else { field.count() }
}

fn read_bytes(token: Field) -> Result<Vec<u8>> {
    let expected = || token.expected("a list of strings, or of lists of bytes");
    match token.value {
        Value::String(text) => Ok(text.as_bytes().into()),
        _ => token
            .list(|byte| byte.count()?.try_into().map_err(|_| expected()))
            .map_err(|_| expected()),
    }
}

fn read_dtype(field: Field) -> Result<Dtype> {
    dtype_named(field.value.as_str().unwrap_or_default()).map_err(|names| field.expected(&names))
}

/// Also says whether each step has a row of its own.
fn read_inline(text: &str, dtype: Dtype, files: &mut dyn Files) -> Result<(Matrix, bool)> {
    let Numbers { shape, values, .. } = Numbers::parse(text).map_err(|cause| {
        // Its place counts from the start of the list, not of the line.
        Error::invalid("logits", cause.to_string().split(" at line ").next().unwrap_or_default())
    })?;
    let ([width] | [_, width]) = shape[..] else {
        return Err(Error::invalid("logits", "must be a list of numbers, or a list of such lists"));
    };
    column_notice(&shape).inspect(|notice| files.warn(&format!("logits: {notice}")));
    Ok((Matrix::rounded(dtype, width as u32, &values), shape.len() == 2))
}

fn read_file(
    field: Field,
    hints: Hints,
    steps: Option<u32>,
    files: &mut dyn Files,
) -> Result<(Matrix, bool)> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Named {
        file: String,
        tensor: Option<String>,
        row: Option<u32>,
        #[serde(default)]
        rows_as_steps: bool,
    }
    let object =
        field.object().map_err(|_| field.expected("a list, or an object that names a file"))?;
    let Named { file: path, tensor, row, rows_as_steps: as_steps } =
        serde_path_to_error::deserialize(object)
            .map_err(|error| Error::invalid("logits", error.to_string()))?;
    let rows = match (row, as_steps) {
        (None, false) => Rows::Unsaid,
        (Some(row), false) => Rows::One(row),
        (None, true) => Rows::Steps(steps),
        _ => return Err(Error::invalid("logits.row", "cannot be combined with rows_as_steps")),
    };
    let logits = files.logits(&path, Hints { tensor, ..hints }, rows);
    Ok((logits.map_err(|problem| Error::invalid("logits", problem))?, as_steps))
}

impl Request {
    pub fn check_a_row_a_step(&self) -> Result<()> {
        let (steps, rows) = (self.steps, self.logits.rows());
        if steps > rows {
            let problem =
                format!("{steps} steps need as many rows of logits, but there are {rows}");
            return Err(Error::invalid(
                if self.draft.is_some() { "draft" } else { "steps" },
                problem,
            ));
        }
        Ok(())
    }

    /// Refuses whatever a sampler would, so that one request cannot fail its batch.
    pub fn validate(&self) -> Result<()> {
        let (vocab, width) = (self.vocab, self.logits.width);
        if !(1..=width).contains(&vocab) {
            let problem = format!("must be from 1 to the row's length, {width}, but is {vocab}");
            return Err(Error::invalid("vocab", problem));
        }
        check_limit("vocab", vocab as usize, limits::VOCAB)?;
        self.params.resolve(&self.config())?;
        check_limit("draft", self.draft.as_ref().map_or(0, Vec::len), limits::DRAFTS)?;
        if (self.draft.is_some() || self.propose.is_some()) && self.steps != self.rows_in_a_step() {
            let problem = format!("must be {}, one more than the draft", self.rows_in_a_step());
            return Err(Error::invalid("steps", problem));
        }
        check_tokens("generated", &self.generated, vocab)?;
        self.draw(Slots::new(1).insert(())?, 0).validate(vocab)?;
        check_limit("steps", self.steps as usize, limits::HISTORY)?;
        check_limit("prompt, generated and steps together", self.final_length(), limits::HISTORY)?;
        let listed = self.top_logprobs().saturating_mul(self.steps as usize);
        check_limit("logprobs times steps", listed, 4 * MOST_REPORTED)?;
        check_limit(
            "logprobs and distribution of a draft",
            self.reported_in_a_step(),
            MOST_REPORTED,
        )
    }
}
