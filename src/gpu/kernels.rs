//! Which kernels exist, and the WGSL of each variant, as `cargo xtask` linked it.

use crate::api::Dtype;
use crate::stages::KINDS;
use crate::stages::kind::Pass;

/// The npm package brings its own backend, and has no calls for drafters.
const IS_FOR_NPM: bool = cfg!(all(
    target_family = "wasm",
    not(any(feature = "wgpu-29", feature = "wgpu-30", feature = "wgpu-31"))
));
/// Every declaration of every kernel, once, with empty lines between them.
const DECLARATIONS: &str = match (IS_FOR_NPM, cfg!(feature = "grammar")) {
    (false, _) => include_str!("../../shaders/linked/declarations.wgsl"),
    (true, false) => include_str!("../../shaders/linked/minified.wgsl"),
    (true, true) => concat!(
        include_str!("../../shaders/linked/minified.wgsl"),
        include_str!("../../shaders/linked/minified-grammars.wgsl")
    ),
};
/// A line for each variant: its name, a colon, and the gaps between the indices of its declarations.
static VARIANTS: &str = include_str!("../../shaders/linked/variants.txt");

/// A file of `shaders/kernels`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kernel {
    Apply,
    Copy,
    Validate,
    Follow,
    Count,
    Repeats,
    DraftedRepeats,
    BadWords,
    Breakers,
    Age,
    Grammar,
    /// Only an adjusting scan can serve rows that have running counts or look back at their history.
    /// One that weighs does that too, and serves raw reports.
    Scan {
        adjusts: bool,
        weighs: bool,
    },
    Greedy,
    TopK,
    Gather,
    Measure,
    Select,
    List,
    /// Runs the rule of this file of `shaders/stages`.
    Stage(&'static str),
    Draw,
    Report,
    Propose,
    Resize,
    Commit,
    Save,
    FindNgram,
    DraftNgram,
    DraftForced,
}

/// How logits are laid out, as far as it decides what is compiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Format {
    pub dtype: Dtype,
    /// Whether rows start on 16-byte boundaries.
    pub aligned: bool,
}

/// One pipeline: a kernel, and as much of the format as it is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub kernel: Kernel,
    format: Format,
}

impl Kernel {
    /// `Draw::exclude` runs as one more stage.
    pub const EXCLUDE: &str = "exclude";

    /// Each serves all the rows that those before it do.
    pub const SCANS: [Self; 3] = [
        Self::Scan { adjusts: false, weighs: false },
        Self::Scan { adjusts: true, weighs: false },
        Self::Scan { adjusts: true, weighs: true },
    ];

    /// Those that most steps need come first.
    pub fn all() -> impl Iterator<Item = Self> {
        use Kernel::*;
        let usual =
            [Apply, Self::SCANS[0], Draw, TopK, Greedy, Count, Self::SCANS[1], Self::SCANS[2]];
        let others =
            [Resize, Copy, Commit, Validate, Gather, Measure, Report, Select, Repeats, BadWords];
        let ruled = KINDS.iter().filter(|kind| kind.passes.contains(&Pass::Rule));
        let stages = ruled.map(|kind| kind.name).chain([Self::EXCLUDE]).map(Stage);
        let rare = [DraftedRepeats, Breakers, Save, List, Age];
        let drafters = [Follow, Propose, FindNgram, DraftNgram, DraftForced]
            .into_iter()
            .filter(|_| !IS_FOR_NPM);
        let all = usual
            .into_iter()
            .chain(others)
            .chain(rare)
            .chain(drafters)
            .chain(stages)
            .chain([Grammar]);
        all.filter(|kernel| cfg!(feature = "grammar") || !matches!(kernel, Grammar | DraftForced))
    }

    pub fn reads_logits(self) -> bool {
        use Kernel::*;
        matches!(
            self,
            Scan { .. } | TopK | Gather | Measure | Select | List | Draw | Report | Propose
        )
    }

    /// Whether it writes the caller's tokens and slots.
    pub fn ends_draws(self) -> bool {
        matches!(self, Self::Greedy | Self::TopK | Self::Draw | Self::Commit)
    }

    /// The others are bound by their arithmetic, and would gain nothing from wider loads.
    fn loads_vectors(self) -> bool {
        matches!(self, Self::Scan { .. } | Self::TopK | Self::Gather | Self::Draw)
    }

    pub fn variant(self, Format { dtype, aligned }: Format) -> Variant {
        let format = Format {
            dtype: if self.reads_logits() { dtype } else { Dtype::default() },
            aligned: aligned && self.loads_vectors(),
        };
        Variant { kernel: self, format }
    }
}

impl From<Kernel> for Variant {
    fn from(kernel: Kernel) -> Self {
        kernel.variant(Format::default())
    }
}

impl Variant {
    /// Some come more than once.
    pub fn all() -> impl Iterator<Item = Self> {
        let formats = [Dtype::F32, Dtype::F16, Dtype::Bf16]
            .map(|dtype| [false, true].map(|aligned| Format { dtype, aligned }));
        Kernel::all().flat_map(move |kernel| {
            formats.into_iter().flatten().map(move |format| kernel.variant(format))
        })
    }

    /// Its file and the conditions that it is linked with, such as `scan f16 aligned adjusted`.
    pub fn name(&self) -> String {
        let dtype = format!("{:?}", self.format.dtype).to_ascii_lowercase();
        let not = |is_so| if is_so { "" } else { "un" };
        let format = format!("{dtype} {}aligned", not(self.format.aligned));
        let file = format!("{:?}", self.kernel).to_ascii_lowercase();
        match self.kernel {
            Kernel::Scan { adjusts, weighs } => {
                format!(
                    "scan {format} {}adjusted{}",
                    not(adjusts),
                    if weighs { " weighed" } else { "" }
                )
            }
            Kernel::Stage(stage) => format!("stage {stage}"),
            Kernel::BadWords => "bad_words".into(),
            Kernel::DraftedRepeats => "drafted_repeats".into(),
            Kernel::FindNgram => "find_ngram".into(),
            Kernel::DraftNgram => "draft_ngram".into(),
            Kernel::DraftForced => "draft_forced".into(),
            Kernel::TopK => format!("top_k {format}"),
            kernel if kernel.loads_vectors() => format!("{file} {format}"),
            kernel if kernel.reads_logits() => format!("{file} {dtype}"),
            _ => file,
        }
    }

    pub fn source(&self) -> String {
        source_of(&self.name())
    }
}

/// The WGSL of the variant with this name.
pub fn source_of(name: &str) -> String {
    let declarations = Vec::from_iter(DECLARATIONS.split_inclusive("\n\n"));
    let gaps = VARIANTS.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
    let (mut source, mut index) = (String::new(), 0);
    for gap in gaps.unwrap_or_default().split(' ').flat_map(str::parse::<usize>) {
        index += gap;
        source += declarations[index];
    }
    source
}
