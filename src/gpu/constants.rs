//! The constants that the kernels share with the host, as WGSL.

use std::fmt::Write;

use super::layout::{self, Command, Program, Progress, Record};
use crate::dtype::Dtype;
use crate::history::MU_UNSET;
use crate::math::real::{Real, ZERO_EXPONENT};
use crate::math::{distance, fixed, key, noise, rules};
use crate::outcome::Status;
use crate::params::dry::DRY_LARGEST_EXPONENT;

pub(crate) fn declare(
    source: &mut String,
    name: impl std::fmt::Display,
    value: impl std::fmt::Display,
) {
    // Writing to a string cannot fail.
    let _ = writeln!(source, "const {name} = {value};");
}

pub(crate) fn constants() -> String {
    macro_rules! named {
        ($($module:ident::{$($name:ident),*}),*) => { [$($((stringify!($name), $module::$name)),*),*] };
    }
    let math = named!(
        key::{KEY_MASKED, KEY_ZERO, KEY_LOWEST, SIGN, F32_LARGEST, F32_INFINITY, ID_SHIFT},
        fixed::{FRACTION_BITS, WEIGHT_BITS, LOG_FRACTION_BITS, MANTISSA_BITS, EXP2_SLOPE},
        distance::{FAR},
        noise::{BLOCK, STREAM_BLOCK, STREAM_TOKEN, STREAM_COIN, THREEFRY_PARITY, NOISE_CEILING_BASE},
        rules::{SIGMA_RANGE, SQUARE_SHIFT}
    );
    let others = [
        ("GREEDY_BELOW", key::key_from_f32(rules::GREEDY_BELOW)),
        ("LOG2_E_MANTISSA", Real::LOG2_E.mantissa),
        ("LN_2_MANTISSA", Real::LN_2.mantissa),
        ("MU_UNSET", MU_UNSET),
        ("DRY_LARGEST_EXPONENT", DRY_LARGEST_EXPONENT),
        ("DTYPE_F32", Dtype::F32 as u32),
        ("DTYPE_F16", Dtype::F16 as u32),
        ("COMMAND_WORDS", Command::WORDS),
        ("STATUS_RUNNING", Status::Running as u32),
        ("STATUS_STOP", Status::Stop as u32),
        ("STATUS_LENGTH", Status::Length as u32),
        ("STATUS_ALL_MASKED", Status::AllMasked as u32),
        ("STATUS_NON_FINITE", Status::NonFinite as u32),
        ("STATUS_HISTORY_FULL", Status::HistoryFull as u32),
        ("STATUS_INVALID_ID", Status::InvalidId as u32),
        ("STATUS_SKIPPED", Status::Skipped as u32),
        ("STATUS_CODE_BITS", Status::CODE_BITS),
        ("STATUS_DREW_BIT", Status::DREW_BIT),
        ("STATUS_NON_FINITE_BIT", Status::NON_FINITE_BIT),
    ];
    let mut source = String::new();
    for (name, value) in math.iter().chain(&others).chain(layout::CONSTANTS) {
        declare(&mut source, name, format_args!("{value}u"));
    }
    for (record, fields, start) in [
        ("COMMAND", Command::FIELDS, 0),
        ("PROGRESS", Progress::FIELDS, 0),
        ("PROGRAM", Program::FIELDS, size_of::<Progress>()),
    ] {
        for (field, offset) in fields {
            let name = format_args!("{record}_{}", field.to_uppercase()).to_string();
            declare(&mut source, name, format_args!("{}u", (start + offset) / 4));
        }
    }
    declare(&mut source, "ZERO_EXPONENT", format_args!("{ZERO_EXPONENT}i"));
    declare(&mut source, "ENDLESS_EXPONENT", format_args!("{}i", rules::ENDLESS_EXPONENT));
    for (index, term) in fixed::EXP2_TERMS.iter().enumerate() {
        declare(&mut source, format_args!("EXP2_TERM_{index}"), format_args!("{term}u"));
    }
    for (index, term) in fixed::LOG2_TERMS.iter().enumerate() {
        declare(&mut source, format_args!("LOG2_TERM_{index}"), format_args!("{term}i"));
    }
    source
}
