//! From JavaScript's settings to parameters.

use tokdraw::internals::requests::{parse_parameters, read_layers, read_params};
use tokdraw::{Config, Dialect, Layers, Left, LeftField, Params, Result, Thinking};

use super::arguments::Fields;

/// What a sampler's options say of all its requests.
pub struct Reader {
    dialect: Dialect,
    thinking: Option<Thinking>,
    leave: Vec<String>,
    #[cfg(feature = "grammar")]
    tools: Option<tokdraw::ToolFormat>,
}

impl Reader {
    pub fn new(options: &Fields, config: &Config) -> Result<Self> {
        let marker = |name| match (options.text(name), config.get_token_text()) {
            (Some(text), Some(tokens)) => tokens.spell(&text).map(Some),
            (Some(_), None) => Err(tokdraw::internals::invalid("thinking", "needs token_text")),
            (None, _) => Ok(None),
        };
        Ok(Self {
            dialect: options.text("dialect").map_or(Ok(Dialect::OpenAi), |name| name.parse())?,
            thinking: marker("thinkingStart")?
                .zip(marker("thinkingEnd")?)
                .map(|(start, end)| Thinking::markers(start, end)),
            leave: options.texts("leave").unwrap_or_default(),
            #[cfg(feature = "grammar")]
            tools: options.texts("toolFormat").map(|parts| match &parts[..] {
                [begin, lead, end] => tokdraw::ToolFormat::new(begin, lead, end),
                _ => tokdraw::ToolFormat::hermes(),
            }),
        })
    }

    pub fn read(
        &self,
        config: &Config,
        settings: &Fields,
        prompt_len: u32,
    ) -> Result<(Params, Vec<LeftField>)> {
        let [model, own, request] =
            ["generationConfig", "params", "request"].map(|name| settings.text(name));
        let leave = Vec::from_iter(self.leave.iter().map(String::as_str));
        let layers = Layers::new(config).prompt_len(prompt_len).leave(&leave);
        let layers = model.as_deref().into_iter().fold(layers, Layers::generation_config);
        let layers = self.thinking.iter().fold(layers, Layers::thinking);
        #[cfg(feature = "grammar")]
        let layers = self.tools.iter().fold(layers, Layers::tools);
        let own = parse_parameters(own.as_deref().unwrap_or("{}"))?;
        read_params(&own, |field| {
            Err(tokdraw::internals::invalid(field.name, "is not a parameter"))
        })
        .map(drop)?;
        let layers =
            request.as_ref().map_or(layers, |json| layers.dialect(self.dialect).request(json));
        read_layers(layers, &own).map(|reading| (reading.params, reading.left_fields))
    }
}

/// Its name, path, value, kind of reason and reason.
pub fn describe(field: LeftField) -> [String; 5] {
    let kind = match field.why {
        Left::Unknown => "unknown",
        Left::NeedsTokenText => "needs_tokenizer",
        Left::NeedsConfig => "needs_config",
        Left::NeedsMarkers => "needs_markers",
        Left::Asked => "asked",
        _ => "not_served",
    };
    [field.name, field.path, field.value, kind.into(), field.why.to_string()]
}
