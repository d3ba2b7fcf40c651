//! Reading a line of a request file.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::run::MOST_REPORTED;
use super::{Matrix, Request, dtype_named};
use crate::api::error::{check_limit, check_tokens};
use crate::params::dialects::field::{Field, fields, parse_object};
use crate::stages::KINDS;
use crate::stages::kind::{self, Form, Values};
use crate::{Dry, Dtype, Error, LogprobsMode, Params, Result, Stage, limits};

/// Gives the logits of a file that a request names.
pub type Loader<'a> = dyn FnMut(&str, Option<&str>) -> Result<Matrix, String> + 'a;

/// Quotes Python's bare `NaN`, `Infinity` and `-Infinity`, which makes the text JSON.
pub fn quote_non_finite(text: &str) -> Cow<'_, str> {
    if !text.contains("NaN") && !text.contains("Infinity") {
        return text.into();
    }
    let (mut quoted, mut rest) = (String::new(), text);
    let (mut in_string, mut escaped) = (false, false);
    while let Some(next) = rest.chars().next() {
        let words = ["NaN", "Infinity", "-Infinity"];
        if let Some(word) = words.into_iter().find(|word| !in_string && rest.starts_with(word)) {
            quoted.extend(["\"", word, "\""]);
            rest = &rest[word.len()..];
            continue;
        }
        in_string ^= next == '"' && !escaped;
        escaped = in_string && next == '\\' && !escaped;
        quoted.push(next);
        rest = &rest[next.len_utf8()..];
    }
    quoted.into()
}

pub fn parse_request(line: &str, load: &mut Loader) -> Result<Request> {
    let mut object = parse_object(&quote_non_finite(line))?;
    object.retain(|_, value| !value.is_null());
    let get = |name| object.get(name).map(|value| Field { name, value });
    let (mut request, mut params) = (Request::default(), Params::new());
    for field in fields(&object) {
        match field.name {
            "prompt" => request.prompt = field.tokens()?,
            "generated" => request.generated = field.tokens()?,
            "exclude" => request.exclude = Some(field.count()?),
            "score" => request.score = Some(field.count()?),
            "distribution" => request.distribution = field.flag()?,
            "draft" => request.draft = Some(field.tokens()?),
            "name" | "expect" | "logits" | "dtype" | "vocab" | "steps" | "logprobs"
            | "logprobs_mode" => {}
            _ => params = params.with_field(field, with_own_field)?,
        }
    }
    let named = ["temperature", "top_k", "top_p", "min_p"]
        .into_iter()
        .find(|name| object.contains_key(*name));
    if let (Some(name), Some(_)) = (named, get("chain")) {
        return Err(Error::invalid("chain", format!("cannot be combined with {name}")));
    }
    let mode = get("logprobs_mode").map(read_mode).transpose()?.unwrap_or_default();
    request.params = match get("logprobs") {
        Some(top) => params.logprobs(top.count()?, mode),
        None => params,
    };

    let dtype = get("dtype").map(read_dtype).transpose()?;
    let logits = get("logits").ok_or_else(|| Error::invalid("logits", "is missing"))?;
    let is_one_a_step = logits.value.get(0).is_some_and(Value::is_array);
    request.logits = read_logits(logits, dtype, load)?;
    request.vocab = get("vocab").map_or(Ok(request.logits.width), Field::count)?;
    let natural =
        request.draft.as_ref().map_or(request.logits.rows(), |_| request.rows_in_a_step());
    request.steps = get("steps").map_or(Ok(natural), Field::count)?;
    if is_one_a_step && request.steps > request.logits.rows() {
        let problem = format!(
            "{} steps need as many rows of logits, but there are {}",
            request.steps,
            request.logits.rows()
        );
        return Err(Error::invalid(
            if request.draft.is_some() { "draft" } else { "steps" },
            problem,
        ));
    }
    request.validate().map(|()| request)
}

impl Request {
    /// Refuses whatever a sampler would, so that one request cannot fail its batch.
    pub fn validate(&self) -> Result<()> {
        let (vocab, width) = (self.vocab, self.logits.width);
        if !(1..=width).contains(&vocab) {
            return Err(Error::invalid(
                "vocab",
                format!("must be from 1 to the row's length, {width}, but is {vocab}"),
            ));
        }
        check_limit("vocab", vocab as usize, limits::VOCAB)?;
        self.params.validate(vocab)?;
        let draft = self.draft.as_deref().unwrap_or_default();
        check_limit("draft", draft.len(), limits::DRAFTS)?;
        if self.draft.is_some() && self.steps != self.rows_in_a_step() {
            return Err(Error::invalid(
                "steps",
                format!("must be {}, one more than the draft", self.rows_in_a_step()),
            ));
        }
        let (exclude, score) = (self.exclude.as_slice(), self.score.as_slice());
        for (name, tokens) in [
            ("prompt", &*self.prompt),
            ("generated", &self.generated),
            ("draft", draft),
            ("exclude", exclude),
            ("score", score),
        ] {
            check_tokens(name, tokens, vocab)?;
        }
        check_limit("steps", self.steps as usize, limits::HISTORY)?;
        check_limit("prompt, generated and steps together", self.final_length(), limits::HISTORY)?;
        check_limit(
            "logprobs times steps",
            self.top_logprobs().saturating_mul(self.steps as usize),
            4 * MOST_REPORTED,
        )?;
        check_limit(
            "logprobs and distribution of a draft",
            self.reported_in_a_step(),
            MOST_REPORTED,
        )
    }
}

fn with_own_field(params: Params, field: Field) -> Result<Params> {
    Ok(match field.name {
        "seed" => params.seed(field.whole()?),
        "chain" => params.chain(read_chain(field)?),
        "penalty_window" => params.penalty_window(field.count()?),
        "penalize_prompt" => params.penalize_prompt(field.flag()?),
        "strict" => params.strict(field.flag()?),
        "dry" => params.dry(read_dry(field)?),
        "allowed" => params.allowed(field.tokens()?),
        "stop_tokens" => params.stop_tokens(field.tokens()?),
        "stop_sequences" => params.stop_sequences(field.list(Field::tokens)?),
        "bad_words" => params.bad_words(field.list(Field::tokens)?),
        "no_repeat_ngram" => params.no_repeat_ngram(field.count()?),
        name => return Err(Error::invalid(name, "is not a field of a request")),
    })
}

/// The members of an object-valued field, whose errors name them as `field.member`.
struct Members<'a> {
    name: &'a str,
    object: &'a Map<String, Value>,
}

impl<'a> Members<'a> {
    fn of(field: Field<'a>, known: &[&str]) -> Result<Self> {
        let object = field.object()?;
        match fields(object).find(|member| !known.contains(&member.name)) {
            Some(member) => Err(Error::invalid(
                format!("{}.{}", field.name, member.name),
                format!("is not one of {}", known.join(", ")),
            )),
            None => Ok(Self { name: field.name, object }),
        }
    }

    fn optional<T>(&self, member: &str, read: impl Fn(Field) -> Result<T>) -> Result<Option<T>> {
        let name = &format!("{}.{member}", self.name);
        self.object
            .get(member)
            .filter(|value| !value.is_null())
            .map(|value| read(Field { name, value }))
            .transpose()
    }

    fn required<T>(&self, member: &str, read: impl Fn(Field) -> Result<T>) -> Result<T> {
        self.optional(member, read)?
            .ok_or_else(|| Error::invalid(format!("{}.{member}", self.name), "is missing"))
    }

    fn real(&self, member: &str) -> Result<f32> {
        self.required(member, |field| field.real())
    }
}

pub(super) fn read_chain(chain: Field) -> Result<Vec<Stage>> {
    chain.list(|entry| match Vec::from_iter(fields(entry.object()?))[..] {
        [stage] => read_stage(stage),
        _ => Err(entry.expected("a list of objects with one stage each")),
    })
}

fn read_stage(field: Field) -> Result<Stage> {
    let Some(kind) = KINDS.iter().find(|kind| kind.name == field.name) else {
        return Err(Error::invalid("chain", format!("{} is not a stage", field.name)));
    };
    let read = |field: Field, form: &Form| match form {
        Form::Count => field.top_k().map(kind::Value::Count),
        _ => field.real().map(kind::Value::Real),
    };
    if let [(_, form)] = kind.fields {
        return Ok((kind.build)(Values::of([read(field, form)?])));
    }
    let members = Members::of(field, &Vec::from_iter(kind.fields.iter().map(|(name, _)| *name)))?;
    let member = |(name, form): &(&str, Form)| match form {
        Form::OptionalReal(_) => {
            members.optional(name, |field| read(field, form)).map(Option::unwrap_or_default)
        }
        _ => members.required(name, |field| read(field, form)),
    };
    Ok((kind.build)(Values::of(kind.fields.iter().map(member).collect::<Result<Vec<_>>>()?)))
}

fn read_dry(field: Field) -> Result<Dry> {
    let all = Members::of(field, &["multiplier", "base", "allowed", "window", "breakers"])?;
    let dry = Dry::new(all.real("multiplier")?);
    let dry = Dry {
        base: all.optional("base", |base| base.real())?.unwrap_or(dry.base),
        allowed: all.optional("allowed", |allowed| allowed.count())?.unwrap_or(dry.allowed),
        window: all.optional("window", |window| window.count())?,
        ..dry
    };
    Ok(dry.breakers(all.optional("breakers", |breakers| breakers.tokens())?.unwrap_or_default()))
}

fn read_mode(field: Field) -> Result<LogprobsMode> {
    match field.value.as_str() {
        Some("raw") => Ok(LogprobsMode::Raw),
        Some("processed") => Ok(LogprobsMode::Processed),
        _ => Err(field.expected("raw or processed")),
    }
}

fn read_dtype(field: Field) -> Result<Dtype> {
    dtype_named(field.value.as_str().unwrap_or_default()).map_err(|names| field.expected(&names))
}

fn read_logits(field: Field, dtype: Option<Dtype>, load: &mut Loader) -> Result<Matrix> {
    if !field.value.is_object() {
        return read_rows(field, dtype.unwrap_or_default());
    }
    let all = Members::of(field, &["file", "row", "tensor"])?;
    let text = |field: Field| {
        field.value.as_str().map(String::from).ok_or_else(|| field.expected("a string"))
    };
    let (path, tensor) = (all.required("file", text)?, all.optional("tensor", text)?);
    let row = all.optional("row", |row| row.count())?.unwrap_or(0);
    let file =
        load(&path, tensor.as_deref()).map_err(|problem| Error::invalid("logits", problem))?;
    if row >= file.rows() {
        return Err(Error::invalid(
            "logits.row",
            format!("is {row}, but {path} has {} rows", file.rows()),
        ));
    }
    Ok(file.row_as(row, dtype.unwrap_or(file.dtype)))
}

/// A list of logits, or a list of equally long ones.
pub(super) fn read_rows(field: Field, dtype: Dtype) -> Result<Matrix> {
    let read_row = |row: Field| row.list(Field::real);
    let rows = if field.value.get(0).is_some_and(Value::is_array) {
        field.list(read_row)?
    } else {
        vec![read_row(field)?]
    };
    let width = rows[0].len();
    if let Some(index) = rows.iter().position(|row| row.len() != width) {
        let problem = format!(
            "the rows are ragged: row {index} has {} logits and row 0 has {width}",
            rows[index].len()
        );
        return Err(Error::invalid(field.name, problem));
    }
    if width == 0 {
        return Err(Error::invalid(field.name, "a row is empty"));
    }
    Ok(Matrix::rounded(dtype, width as u32, &rows.concat()))
}
