//! Which kernels exist, and the WGSL of each variant.

use std::fmt::Write;

use super::layout::{self, Command, NONE, Program, Progress, Record};
use crate::config::Tiling;
use crate::dtype::Dtype;
use crate::history::MU_UNSET;
use crate::math::real::{Real, ZERO_EXPONENT};
use crate::math::{distance, fixed, key, noise, rules};
use crate::outcome::Status;
use crate::params::dry::DRY_LARGEST_EXPONENT;

/// Threads in the largest workgroup that WebGPU promises.
pub(crate) const MOST_LANES: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kernel {
    Apply,
    Copy,
    Begin,
    Prepare {
        constraints: bool,
    },
    Scan {
        masked: bool,
        tiling: Tiling,
    },
    Mass {
        tile: u32,
        estimated: bool,
    },
    Greedy,
    /// A wide kernel's stages can sweep the whole row. An extended one has the rarer stages.
    Finish {
        wide: bool,
        extended: bool,
    },
    Report,
    Commit,
    Follow,
}

/// How logits are laid out, as far as it decides what is compiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Format {
    pub dtype: Dtype,
    /// Whether rows start on 16-byte boundaries.
    pub aligned: bool,
}

/// One compiled pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub kernel: Kernel,
    pub lanes: u32,
    dtype: Option<Dtype>,
    aligned: bool,
}

macro_rules! wgsl {
    ($($file:literal),*) => { concat!($(include_str!(concat!("../../shaders/", $file, ".wgsl"))),*) };
}

pub(crate) const MATH: &str = wgsl!(
    "common/wide",
    "common/key",
    "common/real",
    "common/fixed",
    "common/distance",
    "common/noise",
    "common/penalty",
    "common/rules"
);
const TURNS: &str = wgsl!("io/turn", "io/sequence");
const TASKS: &str = wgsl!("io/task", "io/sequence", "io/logits");
const ROW: &str = wgsl!("common/group", "row/summary");
const SWEEPS: &str = wgsl!("row/interval", "row/sweep", "row/blocks", "row/select");

impl Kernel {
    pub fn reads_logits(self) -> bool {
        !matches!(self, Self::Apply | Self::Copy | Self::Begin | Self::Commit | Self::Follow)
    }

    fn files(self) -> &'static [&'static str] {
        match self {
            Self::Apply => &[wgsl!("io/sequence", "apply")],
            Self::Copy => &[wgsl!("copy")],
            Self::Begin => &[TURNS, wgsl!("begin")],
            Self::Commit => &[TURNS, wgsl!("commit")],
            Self::Follow => &[TURNS, wgsl!("follow")],
            Self::Prepare { .. } => {
                &[wgsl!("common/group", "prepare/table", "prepare/repeats", "prepare")]
            }
            Self::Scan { tiling: Tiling::Software, .. } => {
                &[wgsl!("scan/extremes", "scan/software")]
            }
            Self::Scan { tiling: Tiling::Hardware, .. } => {
                &[wgsl!("scan/extremes", "scan/hardware")]
            }
            Self::Mass { .. } => &[ROW, wgsl!("mass")],
            Self::Greedy => &[ROW, wgsl!("greedy")],
            Self::Finish { .. } => &[ROW, SWEEPS, wgsl!("row/chain", "row/draw", "finish")],
            Self::Report => &[ROW, SWEEPS, wgsl!("report")],
        }
    }
}

impl Variant {
    /// Keeps only those parts of the format that the kernel is compiled for.
    pub fn new(kernel: Kernel, lanes: u32, format: Format) -> Self {
        let reads_all = matches!(kernel, Kernel::Scan { .. } | Kernel::Mass { .. });
        let reads_runs = kernel.reads_logits() && !matches!(kernel, Kernel::Prepare { .. });
        let dtype = reads_all.then_some(format.dtype);
        Self { kernel, lanes, dtype, aligned: format.aligned && reads_runs }
    }

    pub fn source(&self) -> String {
        let mut source = constants();
        let tile = if let Kernel::Mass { tile, .. } = self.kernel { tile } else { 0 };
        let dtype = self.dtype.map_or(NONE, |dtype| dtype as u32);
        for (name, value) in [("LANES", self.lanes), ("TILE", tile), ("DTYPE", dtype)] {
            declare(&mut source, name, format_args!("{value}u"));
        }
        let is_report = self.kernel == Kernel::Report;
        let is_extended = matches!(self.kernel, Kernel::Finish { extended: true, .. });
        for (name, value) in [
            ("MASKED", matches!(self.kernel, Kernel::Scan { masked: true, .. })),
            ("ESTIMATED", matches!(self.kernel, Kernel::Mass { estimated: true, .. })),
            ("CONSTRAINTS", matches!(self.kernel, Kernel::Prepare { constraints: true })),
            ("WIDE", is_report || matches!(self.kernel, Kernel::Finish { wide: true, .. })),
            ("EXTENDED", is_report || is_extended),
            ("ENTROPY", is_extended),
        ] {
            declare(&mut source, name, value);
        }
        source += wgsl!("io/header");
        if self.kernel.reads_logits() {
            let loads = if self.aligned {
                wgsl!("io/logits_aligned")
            } else {
                wgsl!("io/logits_unaligned")
            };
            source.extend([MATH, TASKS, loads]);
        }
        source.extend(self.kernel.files().iter().copied());
        source
    }
}

fn declare(source: &mut String, name: impl std::fmt::Display, value: impl std::fmt::Display) {
    // Writing to a string cannot fail.
    let _ = writeln!(source, "const {name} = {value};");
}

/// Every constant that the kernels share with the host, as WGSL.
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

/// Each kernel in each format and tiling, for tests that compile them all.
#[cfg(any(test, feature = "harness"))]
pub(crate) fn every_variant() -> Vec<Variant> {
    let mut variants = Vec::new();
    for tiling in [Tiling::Software, Tiling::Hardware] {
        let shape = super::shape::Shape::new(tiling, 128_256);
        for (dtype, aligned) in [Dtype::F32, Dtype::F16, Dtype::Bf16]
            .into_iter()
            .flat_map(|dtype| [(dtype, true), (dtype, false)])
        {
            let format = Format { dtype, aligned };
            let others = [Kernel::Copy, Kernel::Begin, Kernel::Follow]
                .map(|kernel| shape.variant(kernel, 0, format));
            for variant in shape.variants(super::route::Features::ALL, format).chain(others) {
                if !variants.contains(&variant) {
                    variants.push(variant);
                }
            }
        }
    }
    variants
}
