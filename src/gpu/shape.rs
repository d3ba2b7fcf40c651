//! How each kernel divides a row among workgroups and threads.
//!
//! A software driver runs both sides of every branch for every SIMD vector of a workgroup, so small
//! workgroups are fastest there. Lavapipe also ends a thread's loops after 65,535 iterations in all,
//! so they must not be too small for the row.

use super::kernels::{Extensions, Format, Kernel, Lead, MOST_LANES, Variant};
use super::layout::{STRIP_BLOCKS, STRIPS, THREAD_GROUPS};
use super::route::Features;
use crate::config::Tiling;
use crate::math::noise::BLOCK;

/// Loop iterations that one dispatch may plan for a thread.
pub(crate) const ITERATION_BUDGET: u32 = 50_000;
/// The largest leading top-k, and the most extras, that the narrow finish takes.
pub(crate) const NARROW_LEAD: u32 = 256;
pub(crate) const NARROW_EXTRAS: u32 = 9216;
/// Threads in one AVX2 vector of a software driver.
pub(crate) const VECTOR_LANES: u32 = 8;
/// The groups that a workgroup of the software scan keeps.
const SCANNED_GROUPS: u32 = VECTOR_LANES * THREAD_GROUPS;
/// The vocabulary that the smallest workgroups can sweep.
const BASE_VOCAB: u32 = 1 << 17;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub tiling: Tiling,
    pub vocab: u32,
    /// Blocks in a row, rounded up to whole quads.
    pub blocks: u32,
    pub groups: u32,
    pub mass_tile: u32,
    offered: Extensions,
}

impl Shape {
    /// Subgroups are `offered` only if they have `VECTOR_LANES` threads.
    pub fn new(tiling: Tiling, vocab: u32, offered: Extensions) -> Self {
        let blocks = vocab.div_ceil(BLOCK).next_multiple_of(4);
        let (groups, mass_tile) = match tiling {
            Tiling::Hardware => (blocks.div_ceil(STRIPS).next_multiple_of(STRIP_BLOCKS), 8192),
            Tiling::Software => {
                // Long stretches read fastest, but a row should have about four shares.
                let stretch = (blocks / 28 / SCANNED_GROUPS).clamp(1, 4) * SCANNED_GROUPS;
                (blocks.div_ceil(VECTOR_LANES * stretch) * SCANNED_GROUPS, 32_768)
            }
        };
        Self { tiling, vocab, blocks, groups, mass_tile, offered }
    }

    pub fn tiles(&self) -> u32 {
        self.vocab.div_ceil(self.mass_tile)
    }

    pub fn scan(&self, masked: bool) -> Kernel {
        Kernel::Scan { masked, tiling: self.tiling, keeps_maxima: true }
    }

    /// The scan of a row that needs only its first token, and has no mask.
    pub fn greedy_scan(&self) -> Kernel {
        Kernel::Scan { masked: false, tiling: self.tiling, keeps_maxima: !self.is_lean() }
    }

    pub fn mass(&self, estimated: bool, masked: bool) -> Kernel {
        Kernel::Mass { tile: self.mass_tile, estimated, masked }
    }

    /// Whether lean kernels pay. On a real GPU unused code is free, and a further dispatch is not.
    pub fn is_lean(&self) -> bool {
        self.tiling == Tiling::Software
    }

    /// The lean finish for a leading top-k, or for none, if its worst case fits the budget.
    pub fn lean_finish(&self, k: u32, extras: u32) -> Option<Kernel> {
        let lanes = self.lanes(Kernel::Lean(Lead::None), 0);
        let iterations =
            |per_k, per_extra| (per_k * k + per_extra * extras + 24 * self.blocks) / lanes;
        let leads = [
            (Lead::None, k == 0 && extras <= NARROW_EXTRAS),
            (
                Lead::Narrow,
                (1..=self.groups).contains(&k) && iterations(840, 20) <= ITERATION_BUDGET,
            ),
            (Lead::Wide, k > 0 && iterations(272, 16) <= ITERATION_BUDGET),
        ];
        leads
            .into_iter()
            .find(|&(_, fits)| fits && self.is_lean())
            .map(|(lead, _)| Kernel::Lean(lead))
    }

    /// Whether the worst cases of a scan, the penalties and a narrow lean finish fit one budget.
    pub fn can_fuse(&self, k: u32, extras: u32) -> bool {
        (840 * k + 24 * extras + 36 * self.blocks) / VECTOR_LANES <= ITERATION_BUDGET
    }

    /// Workgroups for each row.
    pub fn workgroups(&self, kernel: Kernel) -> u32 {
        match kernel {
            Kernel::Scan { tiling: Tiling::Hardware, .. } => self.groups / STRIP_BLOCKS,
            Kernel::Scan { tiling: Tiling::Software, .. } => self.groups / SCANNED_GROUPS,
            Kernel::Mass { .. } => self.tiles(),
            _ => 1,
        }
    }

    /// Threads in a workgroup. `load` counts the list entries or history tokens that it walks.
    pub fn lanes(&self, kernel: Kernel, load: u32) -> u32 {
        let growth = self.vocab.div_ceil(BASE_VOCAB).next_power_of_two();
        let (lanes, largest_load) = match kernel {
            Kernel::Begin | Kernel::Commit if self.tiling == Tiling::Hardware => return 64,
            _ if self.tiling == Tiling::Hardware => return MOST_LANES,
            Kernel::Apply | Kernel::Follow => (32, u32::MAX),
            Kernel::Tally | Kernel::Prepare => (VECTOR_LANES, 12_288),

            Kernel::Lean(_)
            | Kernel::Report { lean: true }
            | Kernel::Finish { wide: false, .. } => (VECTOR_LANES * growth.div_ceil(2), u32::MAX),
            Kernel::Finish { .. } | Kernel::Report { .. } => (32 * growth, 32_768 * growth),
            _ => (VECTOR_LANES, u32::MAX),
        };
        if load > largest_load { MOST_LANES } else { lanes }
    }

    pub fn variant(&self, kernel: Kernel, load: u32, format: Format) -> Variant {
        self.variant_with(kernel, self.lanes(kernel, load), format)
    }

    pub fn variant_with(&self, kernel: Kernel, lanes: u32, format: Format) -> Variant {
        let subgroup = self.offered.subgroup && lanes == VECTOR_LANES;
        Variant::new(kernel, lanes, Extensions { subgroup, ..self.offered }, format)
    }

    /// The kernels that these features can need, whatever their values.
    pub fn variants(&self, features: Features, format: Format) -> impl Iterator<Item = Variant> {
        let finish = |wide, extended| Kernel::Finish { wide, extended };
        let (cuts, extended) = (features.has(Features::CUTS), features.has(Features::EXTENDED));
        let (constraints, reports) =
            (features.has(Features::CONSTRAINTS), features.has(Features::REPORTS));
        let penalties = features.has(Features::PENALTIES);
        let (mass, masked, lean) =
            (features.has(Features::MASS), penalties || constraints, self.is_lean());
        let needs = [
            (Kernel::Apply, true),
            (self.scan(false), true),
            (self.greedy_scan(), true),
            (Kernel::Greedy, true),
            (Kernel::Lean(Lead::None), lean),
            (Kernel::Commit, true),
            (Kernel::Lean(Lead::Narrow), lean && (cuts || reports)),
            (Kernel::Lean(Lead::Wide), lean && cuts),
            (finish(false, false), !lean || cuts),
            (finish(true, false), cuts),
            (self.mass(false, false), mass || reports),
            (self.mass(true, false), mass),
            (self.mass(false, true), mass && masked),
            (self.mass(true, true), mass && masked),
            (finish(false, true), extended),
            (finish(true, true), extended),
            (Kernel::Tally, penalties),
            (Kernel::Fused, lean && penalties && cuts && self.can_fuse(0, 0)),
            (Kernel::Prepare, constraints),
            (self.scan(true), masked),
            (Kernel::Report { lean: false }, reports),
            (Kernel::Report { lean: true }, lean && reports && cuts),
        ];
        let needed = needs.into_iter().filter(|(_, is_needed)| *is_needed);
        needed.map(move |(kernel, _)| self.variant(kernel, 0, format))
    }
}
