//! Structured output and tool calls, as each dialect asks for them.

use tokdraw::*;

use super::{Checker, bytes_config};

const SCHEMA: &str =
    r#"{"type":"object","properties":{"b":{"const":1},"a":{"const":2}},"required":["a","b"]}"#;
const TEXT: &str = r#"{"b":1,"a":2}"#;

fn read(dialect: Dialect, body: &str) -> Reading {
    let (config, format, body) = (bytes_config(), ToolFormat::hermes(), body.replace('@', SCHEMA));
    Layers::new(&config).dialect(dialect).tools(&format).request(&body).read().unwrap()
}

fn checker(dialect: Dialect, body: &str) -> Checker {
    let reading = read(dialect, body);
    assert_eq!(reading.left, [""; 0], "{body}");
    Checker::new(reading.params.get_grammar().unwrap().clone())
}

#[test]
fn each_dialect_s_fields_make_a_grammar() {
    use Dialect::*;
    let quoted = format!(r#"{{"sampling_params":{{"json_schema":{SCHEMA:?}}}}}"#);
    for (dialect, body, accepted) in [
        (
            OpenAi,
            r#"{"response_format":{"type":"json_schema","json_schema":{"name":"n","strict":true,"schema":@}}}"#,
            TEXT,
        ),
        (OpenAi, r#"{"response_format":{"type":"json_object"}}"#, "{}"),
        (OpenAi, r#"{"text":{"format":{"type":"json_schema","name":"n","schema":@}}}"#, TEXT),
        (
            OpenAi,
            r#"{"structured_outputs":{"json":@,"regex":null,"disable_fallback":false}}"#,
            TEXT,
        ),
        (OpenAi, r#"{"structured_outputs":{"choice":["a"]}}"#, "a"),
        (OpenAi, r#"{"guided_json":@}"#, TEXT),
        (OpenAi, r#"{"guided_regex":"a+"}"#, "aa"),
        (OpenAi, r#"{"guided_choice":["a","b"]}"#, "b"),
        (OpenAi, &quoted, TEXT),
        (LlamaCpp, r#"{"json_schema":@}"#, TEXT),
        (LlamaCpp, r#"{"response_format":{"type":"json_object","schema":@}}"#, TEXT),
        (Ollama, r#"{"format":@}"#, TEXT),
        (Transformers, r#"{"response_format":{"type":"json_object"}}"#, "{}"),
    ] {
        let mut checker = checker(dialect, body);
        assert!(checker.accepts(accepted) && !checker.accepts("[]"), "{body}");
        assert_eq!(checker.accepts(r#"{"a":2,"b":1}"#), accepted == "{}", "{body}");
    }
}

#[test]
fn a_field_that_makes_none_is_left_with_the_reason() {
    let reading = read(
        Dialect::OpenAi,
        r#"{"guided_json":{"uniqueItems":true},"guided_grammar":"root ::= x"}"#,
    );
    assert_eq!(reading.params.get_grammar(), None);
    let reasons = Vec::from_iter(reading.left_fields.iter().map(|field| field.why.to_string()));
    assert_eq!(
        reasons,
        [
            "is the runtime's to serve",
            "cannot be compiled: grammar.json_schema/uniqueItems: is not enforced"
        ]
    );

    let (config, body) =
        (bytes_config(), r#"{"response_format":{"type":"json_object"},"tools":[{"name":"f"}]}"#);
    assert_eq!(
        Layers::new(&config).request(body).read().unwrap().left,
        ["response_format", "tools"]
    );
}

#[test]
fn tools_become_tags_in_the_format_of_hermes_and_qwen() {
    let call = |name, arguments| {
        format!("<tool_call>\n{{\"name\": \"{name}\", \"arguments\": {arguments}}}\n</tool_call>")
    };
    let (one, other) = (call("f", TEXT), call("g", "{}"));
    let texts = [
        "Hi",
        &one,
        &other,
        &format!("So: {one}"),
        &format!("{one}\n{other}"),
        "{}",
        &call("f", "{}"),
        &call("h", "{}"),
        "<tool_call>x",
    ];
    for (rest, expected) in [
        ("", "++++++---"),
        (r#","tool_choice":"required""#, "-++-+----"),
        (r#","tool_choice":{"type":"function","function":{"name":"g"}}"#, "--+------"),
        (r#","parallel_tool_calls":false"#, "++++-+---"),
        (r#","response_format":{"type":"json_object"}"#, "-++-++---"),
    ] {
        let tools = r#"[{"type":"function","function":{"name":"f","parameters":@}},{"type":"function","name":"g"}]"#;
        let mut checker = checker(Dialect::OpenAi, &format!(r#"{{"tools":{tools}{rest}}}"#));
        assert_eq!(
            String::from_iter(texts.map(|text| if checker.accepts(text) { '+' } else { '-' })),
            expected,
            "{rest}"
        );
    }
}
