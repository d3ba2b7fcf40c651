//! Which kernels exist, and the WGSL of each variant.

use super::constants::{constants, declare};
use super::layout::NONE;
use crate::config::Tiling;
use crate::dtype::Dtype;

/// Threads in the largest workgroup that WebGPU promises.
pub(crate) const MOST_LANES: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kernel {
    Apply,
    Copy,
    Begin,
    /// The preparation for penalties alone.
    Tally,
    Prepare,
    Scan {
        masked: bool,
        tiling: Tiling,
        /// A greedy row needs only the groups.
        keeps_maxima: bool,
    },
    Mass {
        tile: u32,
        estimated: bool,
        masked: bool,
    },
    Greedy,
    /// A wide kernel's stages can sweep the whole row. An extended one has the rarer stages.
    Finish {
        wide: bool,
        extended: bool,
    },
    /// A finish with no stage that selects, and nothing else that its rows cannot need.
    Lean(Lead),
    /// The scan, a tally's penalties and `Lean(Lead::Narrow)` in one.
    Fused,
    /// A lean report has only the code for `TASK_LISTED`.
    Report {
        lean: bool,
    },
    Commit,
    Follow,
}

/// The leading top-k of a lean finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Lead {
    None,
    Narrow,
    /// If its candidates overflow, it selects from the row.
    Wide,
}

/// How logits are laid out, as far as it decides what is compiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Format {
    pub dtype: Dtype,
    /// Whether rows start on 16-byte boundaries.
    pub aligned: bool,
}

/// The optional features of WGSL that a kernel uses. They change its speed, and no result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Extensions {
    /// A workgroup is one subgroup.
    pub subgroup: bool,
    /// Loads take two words at a time.
    pub int64: bool,
}

/// One compiled pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub kernel: Kernel,
    pub lanes: u32,
    pub extensions: Extensions,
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
pub(crate) const WORDS_32: &str = wgsl!("io/words_32");
pub(crate) const WORDS_64: &str = wgsl!("io/words_64");
const TURNS: &str = wgsl!("io/turn", "io/sequence");
const TASKS: &str = wgsl!("io/task", "io/sequence", "io/logits");
const PREPARATION: &str = wgsl!("prepare/visible", "prepare/row", "prepare/table");
const ROW: &str = wgsl!("io/summary", "row/summary");
const BLOCK_SCAN: &str = wgsl!("scan/extremes", "scan/blocks");
const FINISH: &str = wgsl!("row/ruler", "row/chain", "row/draw", "row/finish");
const SWEEPS: &str = wgsl!("row/interval", "row/sweep", "row/blocks", "row/select", "row/lead");

impl Kernel {
    pub fn reads_logits(self) -> bool {
        !matches!(self, Self::Apply | Self::Copy | Self::Begin | Self::Commit | Self::Follow)
    }

    /// Whether its threads work together through the functions of `shaders/group`.
    fn cooperates(self) -> bool {
        self.reads_logits() && !matches!(self, Self::Scan { tiling: Tiling::Hardware, .. })
    }

    /// The constants that leave code out of it.
    fn switches(self) -> [(&'static str, bool); 12] {
        let is_narrow_lean =
            matches!(self, Self::Lean(Lead::Narrow) | Self::Fused | Self::Report { lean: true });
        let is_full_report = self == Self::Report { lean: false };
        let is_extended = matches!(self, Self::Finish { extended: true, .. });
        let is_wide = is_full_report || matches!(self, Self::Finish { wide: true, .. });
        let is_listed = is_narrow_lean || self == Self::Lean(Lead::Wide);
        [
            (
                "MASKED",
                matches!(
                    self,
                    Self::Scan { masked: true, .. } | Self::Mass { masked: true, .. } | Self::Fused
                ),
            ),
            ("KEEPS_MAXIMA", !matches!(self, Self::Scan { keeps_maxima: false, .. })),
            ("ESTIMATED", matches!(self, Self::Mass { estimated: true, .. })),
            ("WIDE", is_wide),
            ("WIDE_LEAD", is_wide || self == Self::Lean(Lead::Wide)),
            ("EXTENDED", is_full_report || is_extended),
            ("ENTROPY", is_extended),
            ("LEADS", self != Self::Lean(Lead::None)),
            ("LISTED", is_listed),
            ("SELECTS", !matches!(self, Self::Lean(_) | Self::Fused)),
            ("FUSED", self == Self::Fused),
            ("NARROW_LEAN", is_narrow_lean),
        ]
    }

    fn files(self) -> &'static [&'static str] {
        match self {
            Self::Apply => &[wgsl!("io/sequence", "apply")],
            Self::Copy => &[wgsl!("copy")],
            Self::Begin => &[TURNS, wgsl!("begin")],
            Self::Commit => &[TURNS, wgsl!("commit")],
            Self::Follow => &[TURNS, wgsl!("follow")],
            Self::Tally => &[PREPARATION, wgsl!("prepare/entries", "prepare/tally", "tally")],
            Self::Fused => {
                &[ROW, BLOCK_SCAN, SWEEPS, FINISH, wgsl!("prepare/row", "prepare/entries", "fused")]
            }
            Self::Prepare => &[PREPARATION, wgsl!("prepare/repeats", "prepare")],
            Self::Scan { tiling: Tiling::Software, .. } => {
                &[BLOCK_SCAN, wgsl!("io/summary", "scan/software")]
            }
            Self::Scan { tiling: Tiling::Hardware, .. } => {
                &[wgsl!("scan/extremes", "scan/hardware")]
            }
            Self::Mass { .. } => &[ROW, wgsl!("row/ruler", "mass")],
            Self::Greedy => &[ROW, wgsl!("greedy")],
            Self::Finish { .. } | Self::Lean(_) => &[ROW, SWEEPS, FINISH, wgsl!("finish")],
            Self::Report { .. } => &[ROW, SWEEPS, wgsl!("report")],
        }
    }
}

impl Variant {
    /// Keeps only those parts of the format that the kernel is compiled for.
    pub fn new(kernel: Kernel, lanes: u32, offered: Extensions, format: Format) -> Self {
        let is_hot = matches!(
            kernel,
            Kernel::Scan { .. }
                | Kernel::Mass { .. }
                | Kernel::Lean(_)
                | Kernel::Tally
                | Kernel::Fused
        );
        let reads_runs =
            kernel.reads_logits() && !matches!(kernel, Kernel::Tally | Kernel::Prepare);
        let dtype = is_hot.then_some(format.dtype);
        let extensions = Extensions {
            subgroup: offered.subgroup && kernel.cooperates(),
            int64: offered.int64 && kernel.reads_logits(),
        };
        Self { kernel, lanes, extensions, dtype, aligned: format.aligned && reads_runs }
    }

    /// Whether it needs no optional feature.
    #[cfg(any(test, feature = "harness"))]
    pub fn is_portable(&self) -> bool {
        self.extensions == Extensions::default()
    }

    pub fn source(&self) -> String {
        let Extensions { subgroup, int64 } = self.extensions;
        let mut source = constants();
        let tile = if let Kernel::Mass { tile, .. } = self.kernel { tile } else { 0 };
        let dtype = self.dtype.map_or(NONE, |dtype| dtype as u32);
        for (name, value) in [("LANES", self.lanes), ("TILE", tile), ("DTYPE", dtype)] {
            declare(&mut source, name, format_args!("{value}u"));
        }
        for (name, value) in self.kernel.switches() {
            declare(&mut source, name, value);
        }
        source += wgsl!("io/header");
        if self.kernel.reads_logits() {
            let loads = if self.aligned {
                wgsl!("io/logits_aligned")
            } else {
                wgsl!("io/logits_unaligned")
            };
            source.extend([MATH, if int64 { WORDS_64 } else { WORDS_32 }, TASKS, loads]);
        }
        if self.kernel.cooperates() {
            source += wgsl!("group/common");
            source += if subgroup { wgsl!("group/subgroup") } else { wgsl!("group/barriers") };
        }
        source.extend(self.kernel.files().iter().copied());
        source
    }
}

/// Each kernel in each format and tiling, for tests that compile them all.
#[cfg(any(test, feature = "harness"))]
pub(crate) fn every_variant() -> Vec<Variant> {
    let mut variants = Vec::new();
    let (none, all) = (Extensions::default(), Extensions { subgroup: true, int64: true });
    for (tiling, offered) in
        [(Tiling::Software, none), (Tiling::Software, all), (Tiling::Hardware, none)]
    {
        let shape = super::shape::Shape::new(tiling, 128_256, offered);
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
