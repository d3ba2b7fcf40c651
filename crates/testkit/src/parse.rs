//! Reading one request of a request file.

use crate::{rounded, row_as};
use serde::Deserialize;
use serde_json::{Map, Value};
use tokdraw::internals::invalid;

use super::json::{Numbers, find_member, quote_non_finite};
use super::{Matrix, Request, dtype_named};
use crate::sizes;
use tokdraw::internals::check_limit;
use tokdraw::internals::requests::{Field, fields, parse_parameters, read_layers, read_params};
use tokdraw::{Draw, Dtype, Layers, Result, TokenText};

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
    pub table: TableHints,
}

/// What is said about a table of text. `None` lets the reader tell, where it can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TableHints {
    pub header: Option<bool>,
    pub index: Option<bool>,
    pub decimal_comma: Option<bool>,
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

/// Whatever file a request names, it gets rows of this matrix.
impl Files for Matrix {
    fn logits(&mut self, _: &str, hints: Hints, rows: Rows) -> Result<Matrix, String> {
        let row = if let Rows::One(row) = rows { row } else { 0 };
        let found =
            (row < self.rows()).then(|| row_as(self, row, hints.dtype.unwrap_or(self.dtype)));
        found.ok_or_else(|| format!("there is no row {row}"))
    }
}

pub fn column_notice(shape: &[usize]) -> Option<String> {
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
    let params = read_params(&object, |field| read_field(&mut request, field, files))?;

    let (vocab, steps) = (get("vocab").map(Field::count), get("steps").map(Field::count));
    let (vocab, dtype) = (vocab.transpose()?, get("dtype").map(read_dtype).transpose()?);
    let steps =
        steps.transpose()?.or(request.draft.as_ref().map(|_| sizes::rows_in_a_step(&request)));
    let is_one_a_step;
    (request.logits, is_one_a_step) = match (inline, get("logits")) {
        (Some(text), _) => read_inline(text, dtype.unwrap_or_default(), files)?,
        (_, Some(field)) => {
            read_file(field, Hints { dtype, vocab, ..Hints::default() }, steps, files)?
        }
        _ => return Err(invalid("logits", "is missing")),
    };
    request.vocab = vocab.unwrap_or(request.logits.width);
    request.steps = steps.unwrap_or(request.logits.rows());
    if is_one_a_step {
        sizes::check_a_row_a_step(&request)?;
    }
    (request.params, request.text) = (params, request.text.or_else(|| files.usual_text()));
    if let Some(field) = get("special_tokens") {
        let text = request.text.ok_or_else(|| invalid(field.name, "these need token_text"))?;
        request.text = Some(text.special(field.tokens()?));
    }
    if ["generation_config", "request", "dialect"].into_iter().any(|name| get(name).is_some()) {
        let config = request.config();
        let mut layers = Layers::new(&config).prompt_len(request.prompt.len() as u32);
        if let Some(field) = get("dialect") {
            layers = layers.dialect(field.text()?.parse()?);
        }
        let written = |name| {
            let is_set = get(name).map(Field::object).transpose()?.is_some();
            Ok(is_set.then(|| find_member(&text, name).ok()?.0).flatten())
        };
        let [model, client]: [Result<_>; 2] = ["generation_config", "request"].map(written);
        layers = model?.into_iter().fold(layers, Layers::generation_config);
        let reading = read_layers(client?.into_iter().fold(layers, Layers::request), &object)?;
        (request.params, request.left) = (reading.params, Some(reading.left));
    }
    sizes::validate(&request).map(|()| request)
}

/// The request's fields, and apart from them the text of logits that it lists.
fn split_off_logits(text: &str) -> Result<(Map<String, Value>, Option<&str>)> {
    let found = find_member(text, "logits").map_err(|cause| invalid("JSON", cause.to_string()))?;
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
    Ok((parse_parameters(&parts.concat())?, inline))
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
            return Err(invalid("tokenizer", "cannot be combined with token_text"));
        }
        "token_text" => request.text = Some(TokenText::new(field.list(read_bytes)?)?),
        "tokenizer" => {
            let text = files.tokenizer(field.text()?);
            request.text = Some(text.map_err(|problem| invalid("tokenizer", problem))?);
        }
        "text" => request.wants_text = field.flag()?,
        "name" | "expect" | "special_tokens" | "logits" | "dtype" | "vocab" | "steps" => {}
        "generation_config" | "request" | "dialect" => {}
        name => return Err(invalid(name, "is not a field of a request")),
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
        invalid("logits", cause.to_string().split(" at line ").next().unwrap_or_default())
    })?;
    let ([width] | [_, width]) = shape[..] else {
        return Err(invalid("logits", "must be a list of numbers, or a list of such lists"));
    };
    column_notice(&shape).inspect(|notice| files.warn(&format!("logits: {notice}")));
    Ok((rounded(dtype, width as u32, &values), shape.len() == 2))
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
        header: Option<bool>,
        index: Option<bool>,
        decimal_comma: Option<bool>,
    }
    let object =
        field.object().map_err(|_| field.expected("a list, or an object that names a file"))?;
    let Named { file: path, tensor, row, rows_as_steps: as_steps, header, index, decimal_comma } =
        serde_path_to_error::deserialize(object)
            .map_err(|error| invalid("logits", error.to_string()))?;
    let rows = match (row, as_steps) {
        (None, false) => Rows::Unsaid,
        (Some(row), false) => Rows::One(row),
        (None, true) => Rows::Steps(steps),
        _ => return Err(invalid("logits.row", "cannot be combined with rows_as_steps")),
    };
    let logits = files.logits(
        &path,
        Hints { tensor, table: TableHints { header, index, decimal_comma }, ..hints },
        rows,
    );
    Ok((logits.map_err(|problem| invalid("logits", problem))?, as_steps))
}
