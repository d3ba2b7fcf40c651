//! Parameters from the JSON that other runtimes read.

mod extras;
mod foreign;
mod generation_config;
mod layer;
mod left;
mod llama_cpp;
mod openai;
mod reader;
#[cfg(feature = "grammar")]
mod structured;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use layer::Document;
pub use left::{Left, LeftField};
use reader::Reader;
#[cfg(feature = "grammar")]
pub use structured::ToolFormat;

use super::{Params, Thinking};
use crate::api::{Config, Error, Result, limits};

/// Whose names, defaults and order of stages a request has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// `openai`: completions, chat and responses, with the extra fields of vLLM and SGLang.
    #[default]
    OpenAi,
    /// `llama.cpp`: its server's.
    LlamaCpp,
    /// `ollama`: its own API, with `options`.
    Ollama,
    /// `transformers`: the keywords of `generate`, over the model's config.
    Transformers,
}

impl FromStr for Dialect {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "openai" => Ok(Self::OpenAi),
            "llama.cpp" => Ok(Self::LlamaCpp),
            "ollama" => Ok(Self::Ollama),
            "transformers" => Ok(Self::Transformers),
            _ => {
                Err(Error::invalid("dialect", "must be openai, llama.cpp, ollama or transformers"))
            }
        }
    }
}

/// Settings in layers: a dialect's defaults, a model's `generation_config.json`, a client's request.
///
/// ```
/// use tokdraw::{Config, Layers};
///
/// let config = Config::new(1000);
/// let reading = Layers::new(&config)
///     .generation_config(r#"{"temperature": 0.6, "top_p": 0.9, "eos_token_id": 2}"#)
///     .request(r#"{"model": "m", "temperature": 1.1, "n": 4}"#)
///     .read()?;
/// assert_eq!(reading.params.get_temperature(), Some(1.1));
/// assert_eq!(reading.params.get_stop_tokens(), [2]);
/// assert_eq!(reading.left, ["n"]);
/// # Ok::<(), tokdraw::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Layers<'a> {
    config: &'a Config,
    dialect: Option<Dialect>,
    generation_config: Option<&'a str>,
    request: Option<&'a str>,
    prompt_len: u32,
    thinking: Option<&'a Thinking>,
    to_leave: &'a [&'a str],
    #[cfg(feature = "grammar")]
    tools: Option<&'a ToolFormat>,
}

/// What [`Layers`] say.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// Checked as the sampler will check them.
    pub params: Params,
    /// The names of the fields that tokdraw does not serve, such as `n`, sorted.
    pub left: Vec<String>,
    /// For each of those: its path, its value, and why it is left.
    pub left_fields: Vec<LeftField>,
}

impl<'a> Layers<'a> {
    /// No layer yet, for a sampler with this vocabulary and these tokens' text.
    pub fn new(config: &'a Config) -> Self {
        let (dialect, generation_config, request, prompt_len, thinking, to_leave) =
            Default::default();
        Self {
            config,
            dialect,
            generation_config,
            request,
            prompt_len,
            thinking,
            to_leave,
            #[cfg(feature = "grammar")]
            tools: None,
        }
    }

    /// The request's dialect. Default: [`Dialect::OpenAi`].
    pub fn dialect(self, dialect: Dialect) -> Self {
        Self { dialect: Some(dialect), ..self }
    }

    /// The model's JSON. Alone it is read as transformers reads it. Under a server's dialect it has no
    /// `do_sample`, `max_length` or implicit top-k.
    pub fn generation_config(self, json: &'a str) -> Self {
        Self { generation_config: Some(json), ..self }
    }

    /// The body of the client's request.
    pub fn request(self, json: &'a str) -> Self {
        Self { request: Some(json), ..self }
    }

    /// The prompt's tokens, which `max_length` and `forced_decoder_ids` count. Default: 0.
    pub fn prompt_len(self, tokens: u32) -> Self {
        Self { prompt_len: tokens, ..self }
    }

    /// The model's markers of thoughts, to which a request may give a budget.
    pub fn thinking(self, markers: &'a Thinking) -> Self {
        Self { thinking: Some(markers), ..self }
    }

    /// How the model writes a tool call. Without it, `tools` and `tool_choice` are left.
    #[cfg(feature = "grammar")]
    pub fn tools(self, format: &'a ToolFormat) -> Self {
        Self { tools: Some(format), ..self }
    }

    /// Leaves the fields with these names, for a caller that serves them itself. They are neither read
    /// nor refused.
    pub fn leave(self, names: &'a [&'a str]) -> Self {
        Self { to_leave: names, ..self }
    }

    /// Reads the layers.
    ///
    /// # Errors
    ///
    /// Those of [`Params::validate`], naming the field as the client did. One [`Error::Unsupported`]
    /// names every sampling feature that is on and that tokdraw lacks.
    pub fn read(self) -> Result<Reading> {
        self.read_under(Ok)
    }

    /// `own` is the last layer.
    pub(crate) fn read_under(self, own: impl FnOnce(Params) -> Result<Params>) -> Result<Reading> {
        let model = self.generation_config.map(|json| Document::parse("generation_config", json));
        let (model, request) =
            (model.transpose()?, Document::parse("request", self.request.unwrap_or("{}"))?);
        let mut reader = Reader::new(&self);
        let dialect = self.dialect.or(self.request.map(|_| Dialect::OpenAi));
        match dialect {
            Some(Dialect::OpenAi) => reader.openai_defaults(),
            Some(Dialect::LlamaCpp) => reader.llama_cpp_defaults(),
            Some(Dialect::Ollama) => reader.ollama_defaults(),
            Some(Dialect::Transformers) | None => {}
        }
        reader.params.settings.thinking = self.thinking.cloned();
        let (model, mut request) =
            (model.as_ref().map(|it| reader.open(it)), reader.open(&request));
        match (dialect, model) {
            (None, None) => {}
            (None, Some(model)) => reader.config_alone(model)?,
            (Some(Dialect::Transformers), model) => {
                reader.transformers_request(request, model.unwrap_or_default())?;
            }
            (Some(server), model) => {
                if let Some(mut model) = model {
                    request.inherit(&mut model, extras::is_extra);
                    reader.config_under_request(model)?;
                }
                match server {
                    Dialect::LlamaCpp => reader.llama_cpp_request(request)?,
                    Dialect::Ollama => reader.ollama_request(request)?,
                    _ => reader.openai_request(request)?,
                }
            }
        }
        reader.finish(own)
    }
}

/// A request holds its prompt.
impl fmt::Debug for Layers<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Layers").field("dialect", &self.dialect).finish_non_exhaustive()
    }
}

impl Params {
    /// [`Layers`] with one OpenAI-style request, for any vocabulary and no tokens' text.
    ///
    /// ```
    /// let json = r#"{"model": "m", "temperature": 0.7, "seed": 1}"#;
    /// assert_eq!(tokdraw::Params::from_openai_request(json)?.stages().len(), 1);
    /// assert!(tokdraw::Params::from_openai_request(r#"{"best_of": 4}"#).is_err());
    /// # Ok::<(), tokdraw::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Layers::read`], and [`Error::Unsupported`] for any field that it would leave to the
    /// caller, such as `stop` or `tools`.
    pub fn from_openai_request(json: &str) -> Result<Self> {
        Layers::new(&Config::new(limits::VOCAB)).request(json).read()?.with_nothing_left()
    }

    /// [`Layers`] with one `generation_config.json`, for a prompt of this length.
    ///
    /// # Errors
    ///
    /// As for [`from_openai_request`](Self::from_openai_request).
    pub fn from_generation_config(json: &str, prompt_len: u32) -> Result<Self> {
        let config = Config::new(limits::VOCAB);
        Layers::new(&config)
            .generation_config(json)
            .prompt_len(prompt_len)
            .read()?
            .with_nothing_left()
    }
}

impl Reading {
    fn with_nothing_left(self) -> Result<Params> {
        if self.left.is_empty() {
            Ok(self.params)
        } else {
            Err(Error::Unsupported { names: self.left })
        }
    }
}
