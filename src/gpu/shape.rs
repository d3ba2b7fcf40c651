//! How each kernel divides a row among workgroups and threads.
//!
//! A software driver runs both sides of every branch for every SIMD vector of a workgroup, so small
//! workgroups are fastest there. Lavapipe also ends a thread's loops after 65,535 iterations in all,
//! so they must not be too small for the row.

use super::kernels::{Format, Kernel, MOST_LANES, Variant};
use super::layout::{STRIP_BLOCKS, STRIPS};
use super::route::Features;
use crate::config::Tiling;
use crate::math::noise::BLOCK;

/// Loop iterations that one dispatch may plan for a thread.
pub(crate) const ITERATION_BUDGET: u32 = 50_000;
/// Threads in one AVX2 vector of a software driver.
const VECTOR_LANES: u32 = 8;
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
}

impl Shape {
    pub fn new(tiling: Tiling, vocab: u32) -> Self {
        let blocks = vocab.div_ceil(BLOCK).next_multiple_of(4);
        let (groups, mass_tile) = match tiling {
            Tiling::Hardware => (blocks.div_ceil(STRIPS).next_multiple_of(STRIP_BLOCKS), 8192),
            Tiling::Software => {
                ((blocks / 4).min(128).max(blocks / 32).next_multiple_of(VECTOR_LANES), 32_768)
            }
        };
        Self { tiling, vocab, blocks, groups, mass_tile }
    }

    pub fn tiles(&self) -> u32 {
        self.vocab.div_ceil(self.mass_tile)
    }

    pub fn scan(&self, masked: bool) -> Kernel {
        Kernel::Scan { masked, tiling: self.tiling }
    }

    pub fn mass(&self, estimated: bool) -> Kernel {
        Kernel::Mass { tile: self.mass_tile, estimated }
    }

    /// Workgroups for each row.
    pub fn workgroups(&self, kernel: Kernel) -> u32 {
        match kernel {
            Kernel::Scan { tiling: Tiling::Hardware, .. } => self.groups / STRIP_BLOCKS,
            Kernel::Scan { tiling: Tiling::Software, .. } => self.groups / VECTOR_LANES,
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
            Kernel::Prepare { .. } => (VECTOR_LANES, 12_288),
            Kernel::Finish { wide: false, .. } => (VECTOR_LANES * growth.div_ceil(2), u32::MAX),
            Kernel::Finish { .. } | Kernel::Report => (32 * growth, 32_768 * growth),
            _ => (VECTOR_LANES, u32::MAX),
        };
        if load > largest_load { MOST_LANES } else { lanes }
    }

    pub fn variant(&self, kernel: Kernel, load: u32, format: Format) -> Variant {
        Variant::new(kernel, self.lanes(kernel, load), format)
    }

    /// The kernels that these features can need, whatever their values.
    pub fn variants(&self, features: Features, format: Format) -> impl Iterator<Item = Variant> {
        let finish = |wide, extended| Kernel::Finish { wide, extended };
        let (cuts, extended) = (features.has(Features::CUTS), features.has(Features::EXTENDED));
        let (constraints, reports) =
            (features.has(Features::CONSTRAINTS), features.has(Features::REPORTS));
        let penalties = features.has(Features::PENALTIES);
        let needs = [
            (Kernel::Apply, true),
            (self.scan(false), true),
            (Kernel::Greedy, true),
            (finish(false, false), true),
            (Kernel::Commit, true),
            (finish(true, false), cuts),
            (self.mass(false), features.has(Features::MASS) || reports),
            (self.mass(true), features.has(Features::MASS)),
            (finish(false, true), extended),
            (finish(true, true), extended),
            (Kernel::Prepare { constraints: false }, penalties),
            (Kernel::Prepare { constraints: true }, constraints),
            (self.scan(true), penalties || constraints),
            (Kernel::Report, reports),
        ];
        let needed = needs.into_iter().filter(|(_, is_needed)| *is_needed);
        needed.map(move |(kernel, _)| self.variant(kernel, 0, format))
    }
}
