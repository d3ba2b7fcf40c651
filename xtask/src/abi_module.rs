//! The shaders' module `package::abi`, written from the Rust definitions.

use heck::{ToShoutySnakeCase, ToSnakeCase};
use tokdraw::Status;
use tokdraw::internals::gpu::{self as abi, Layout};
use tokdraw::internals::real::{Real, ZERO_EXPONENT};
use tokdraw::internals::{distance, fixed, key, noise, penalty, raw_mass, sums};

pub fn source() -> String {
    let mut lines = vec!["import package::shared::buffers::{scratch, state};".to_owned()];
    lines.extend(constants().iter().map(|(name, value)| format!("const {name} = {value};")));
    for (records, buffer) in [
        (abi::TASK_RECORDS, None),
        (abi::COUNT_RECORDS, None),
        (abi::STATE_RECORDS, Some("state")),
        (abi::SCRATCH_RECORDS, Some("scratch")),
    ] {
        lines.extend(records.iter().flat_map(|record| declarations(record, buffer)));
    }
    lines.join("\n")
}

fn constants() -> Vec<(String, String)> {
    macro_rules! named {
        ($($module:ident::{$($name:ident),*}),*) => {
            [$($((stringify!($name), $module::$name)),*),*]
        };
    }
    let math = named!(
        key::{KEY_MASKED, KEY_ZERO, KEY_LOWEST, SIGN, F32_LARGEST, F32_INFINITY, ID_SHIFT},
        fixed::{FRACTION_BITS, WEIGHT_BITS, LOG_FRACTION_BITS, MANTISSA_BITS, EXP2_SLOPE},
        distance::{FAR},
        noise::{BLOCK, STREAM_BLOCK, STREAM_TOKEN, STREAM_COIN},
        noise::{THREEFRY_PARITY, NOISE_CEILING_BASE},
        penalty::{DRY_LARGEST_EXPONENT},
        raw_mass::{GAP_BITS, STEP_BITS, STEP_DISTANCE, POWERS, SLOPE_START, SLOPE_FALL},
        sums::{SIGMA_RANGE, SQUARE_SHIFT, MU_UNSET}
    );
    let others = [
        ("GREEDY_BELOW", key::key_from_f32(sums::GREEDY_BELOW)),
        ("LOG2_E_MANTISSA", Real::LOG2_E.mantissa),
        ("LN_2_MANTISSA", Real::LN_2.mantissa),
        ("STATUS_CODE_BITS", Status::CODE_BITS),
        ("STATUS_DREW_BIT", Status::DREW_BIT),
        ("STATUS_NON_FINITE_BIT", Status::NON_FINITE_BIT),
        ("STATUS_THOUGHT_BIT", Status::THOUGHT_BIT),
    ];
    let named = math.iter().chain(&others).chain(abi::CONSTANTS);
    let statuses = abi::STATUSES.map(|status| {
        (format!("STATUS_{}", format!("{status:?}").to_shouty_snake_case()), status as u32)
    });
    let exp2 = (0..).zip(fixed::EXP2_TERMS).map(|(at, term)| (format!("EXP2_TERM_{at}"), term));
    let log2 = (0..).zip(fixed::LOG2_TERMS).map(|(at, term)| (format!("LOG2_TERM_{at}"), term));
    let exponents = [("ZERO", ZERO_EXPONENT), ("ENDLESS", sums::ENDLESS_EXPONENT)]
        .map(|(name, value)| (format!("{name}_EXPONENT"), value));
    let flags =
        abi::Flags::all().iter_names().map(|(name, it)| (format!("FLAG_{name}"), it.bits()));
    let named = named.map(|&(name, value)| (name.to_owned(), value));
    let unsigned = named.chain(statuses).chain(flags).chain(exp2);
    let signed = log2.chain(exponents).map(|(name, value)| (name, format!("{value}i")));
    unsigned.map(|(name, value)| (name, format!("{value}u"))).chain(signed).collect()
}

/// A record's struct, its size and offsets in words, and its `load_` and `store_` for `buffer`.
fn declarations(record: &Layout, buffer: Option<&str>) -> Vec<String> {
    let Layout::Record { name, fields } = record else { return Vec::new() };
    let (lower, upper) = (name.to_snake_case(), name.to_shouty_snake_case());
    let members = fields.iter().map(|(field, layout)| format!("{field}: {},", type_name(layout)));
    let mut lines = vec![format!("struct {name} {{ {} }}", String::from_iter(members))];
    let mut offset = 0;
    for (field, layout) in *fields {
        lines.push(format!("const {upper}_{} = {offset}u;", field.to_uppercase()));
        offset += words(layout, "").len();
    }
    lines.push(format!("const {upper}_WORDS = {offset}u;"));
    if let Some(buffer) = buffer {
        let mut places = (0..).map(|offset| format!("{buffer}[at + {offset}u]"));
        let stores = words(record, "value").into_iter().zip(places.clone());
        let stores = String::from_iter(stores.map(|(word, place)| format!("{place} = {word};")));
        let loaded = assembled(record, &mut places);
        lines.push(format!("fn load_{lower}(at: u32) -> {name} {{ return {loaded}; }}"));
        lines.push(format!("fn store_{lower}(at: u32, value: {name}) {{ {stores} }}"));
    }
    lines
}

fn type_name(layout: &Layout) -> &str {
    match layout {
        Layout::Word => "u32",
        Layout::SignedWord => "i32",
        Layout::Pair => "vec2<u32>",
        Layout::Record { name, .. } => name,
    }
}

/// An expression for each word of `value`.
fn words(layout: &Layout, value: &str) -> Vec<String> {
    match layout {
        Layout::Word => vec![value.to_owned()],
        Layout::SignedWord => vec![format!("u32({value})")],
        Layout::Pair => vec![format!("{value}.x"), format!("{value}.y")],
        Layout::Record { fields, .. } => fields
            .iter()
            .flat_map(|(field, layout)| words(layout, &format!("{value}.{field}")))
            .collect(),
    }
}

/// An expression for the value that has these words.
fn assembled(layout: &Layout, words: &mut impl Iterator<Item = String>) -> String {
    let parts: Vec<String> = match layout {
        Layout::Word => return words.take(1).collect(),
        Layout::SignedWord => words.take(1).collect(),
        Layout::Pair => words.take(2).collect(),
        Layout::Record { fields, .. } => {
            fields.iter().map(|(_, layout)| assembled(layout, words)).collect()
        }
    };
    format!("{}({})", type_name(layout), parts.join(", "))
}
