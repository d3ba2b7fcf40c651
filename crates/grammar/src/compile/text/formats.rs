//! The formats of JSON Schema's specification, as regexes.

use alloc::format;
use alloc::string::String;

pub enum Format {
    /// A regex, and the most characters.
    Known(String, u32),
    NotEnforced,
    /// The specification does not define it, so it is only a note.
    Note,
}

const LEAP_YEAR: &str =
    "([0-9]{2}(0[48]|[2468][048]|[13579][26])|(0[48]|[2468][048]|[13579][26])00)";
const DAY: &str =
    "(0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31";
/// Year 0 and leap seconds are left out, since few programs read them.
const YEAR: &str = "([1-9][0-9]{3}|0[1-9][0-9]{2}|00[1-9][0-9]|000[1-9])";
const TIME: &str =
    r"([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]+)?([Zz]|[+-]([01][0-9]|2[0-3]):[0-5][0-9])";
const BYTE: &str = "(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])";
const HEX: &str = "[0-9A-Fa-f]";
const ATOM: &str = "[0-9A-Za-z!#$%&'*+/=?^_`{|}~-]+";
const POINTER: &str = "(/([^/~]|~[01])*)*";
/// The characters beyond ASCII that an IRI holds as they are, but for some rare planes.
const WIDE: &str =
    r"\xa0-\ud7ff\uf900-\ufdcf\ufdf0-\uffef\U00010000-\U0001fffd\U00020000-\U0002fffd";

fn host(label_middle: &str) -> String {
    let label = format!("[0-9A-Za-z]([0-9A-Za-z-]{label_middle}[0-9A-Za-z])?");
    format!(r"{label}(\.{label})*")
}

fn ipv4() -> String {
    format!(r"{BYTE}(\.{BYTE}){{3}}")
}

fn ipv6(with_ipv4: bool) -> String {
    let group = format!("{HEX}{{1,4}}");
    let end = format!("({group}:{group}|{})", if with_ipv4 { ipv4() } else { "[a&&b]".into() });
    // `::` stands for at least one group, so at most seven lie on its two sides.
    let shortened = (0..8).map(|after: u32| {
        let before = if after < 7 {
            format!("(({group}:){{0,{}}}{group})?", 6 - after)
        } else {
            String::new()
        };
        match after {
            0 => format!("|{before}::"),
            1 => format!("|{before}::{group}"),
            _ => format!("|{before}::({group}:){{{}}}{end}", after - 2),
        }
    });
    format!("({group}:){{6}}{end}{}", String::from_iter(shortened))
}

fn uri(wide: &str, may_be_relative: bool) -> String {
    let with = |more: &str| format!("([0-9A-Za-z._~!$&'()*+,;={wide}{more}-]|%{HEX}{{2}})");
    let (letter, query) = (with(":@"), with(":@/?"));
    let authority = format!(r"//({}*@)?(\[({})\]|{}*)(:[0-9]*)?", with(":"), ipv6(false), with(""));
    let path = |first: &str| format!("(({authority}|/{letter}+|{first}+)(/{letter}*)*|/)?");
    let relative = if may_be_relative { format!("|{}", path(&with("@"))) } else { String::new() };
    format!(r"([A-Za-z][0-9A-Za-z+.-]*:{}{relative})(\?{query}*)?(#{query}*)?", path(&letter))
}

pub fn format_named(name: &str) -> Format {
    let date = || format!("({YEAR}-({DAY})|{LEAP_YEAR}-02-29)");
    let regex = match name {
        "date" => date(),
        "time" => TIME.into(),
        "date-time" => format!("{}[Tt]{TIME}", date()),
        "duration" => "P((#Y(#M(#D)?)?|#M(#D)?|#D)(@)?|@|#W)"
            .replace('@', "T(#H(#M(#S)?)?|#M(#S)?|#S)")
            .replace('#', "[0-9]+"),
        "email" => format!(r"{ATOM}(\.{ATOM})*@{}", host("*")),
        "hostname" => return Format::Known(host("{0,61}"), 253),
        "ipv4" => ipv4(),
        "ipv6" => ipv6(true),
        "uuid" => format!("{HEX}{{8}}(-{HEX}{{4}}){{3}}-{HEX}{{12}}"),
        "uri" | "uri-reference" => uri("", name != "uri"),
        "iri" | "iri-reference" => uri(WIDE, name != "iri"),
        "uri-template" => {
            let variable = r"[0-9A-Za-z_]+(\.[0-9A-Za-z_]+)*(:[1-9][0-9]{0,3}|\*)?";
            format!(
                r"([!#$&(-;=?-\[\]_a-z~{WIDE}]|%{HEX}{{2}}|\{{[+#./;?&]?{variable}(,{variable})*\}})*"
            )
        }
        "json-pointer" => POINTER.into(),
        "relative-json-pointer" => format!("(0|[1-9][0-9]*)(#|{POINTER})"),
        "regex" | "idn-email" | "idn-hostname" => return Format::NotEnforced,
        _ => return Format::Note,
    };
    Format::Known(regex, u32::MAX)
}
