//! What a task says of its row. The shaders know each flag as `FLAG_` and its name.

use super::record::{Layout, Record};

#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Flags(u32);

bitflags::bitflags! {
    impl Flags: u32 {
        /// The row has no sequence, and is only scored.
        const BARE = 1;
        /// The draw has drafts or ids from a device buffer, and `validate` has filled its `RowIds`.
        const VALIDATED = 1 << 1;
        const ROW_IN_IDS = 1 << 2;
        const TARGET_IN_IDS = 1 << 3;
        const STRICT = 1 << 4;
        const MIROSTAT = 1 << 5;
        /// The scan finds the first token of each tile, and not only its key.
        const EXACT_FIRST = 1 << 6;
        /// The kernel that draws also commits.
        const COMMITS = 1 << 7;
        /// The kernel draws a token.
        const DRAWS = 1 << 8;
        /// The kernel stores the row's interval, for later dispatches.
        const SAVES = 1 << 9;
        /// The kernel starts from a stored interval, and not from the whole row.
        const RESUMES = 1 << 10;
        /// The scan gives each tile's rough mass.
        const WEIGHED = 1 << 11;
        /// The view is of the row as it was read.
        const RAW = 1 << 12;
        const RANKS = 1 << 13;
        /// The report writes log-probabilities alone, indexed by token.
        const BY_TOKEN = 1 << 14;
        /// A token can stop or pause the sequence, or be part of a thought.
        const STOPS = 1 << 15;
        /// No later kernel needs the block maxima.
        const FIRST_ONLY = 1 << 16;
        /// The host found the draw at fault, and its rows only get a status.
        const REFUSED = 1 << 17;
        const STOP_STRINGS = 1 << 18;
        /// A thinking budget or a position may force the token.
        const FORCES = 1 << 19;
        /// The masks may allow only stop tokens, which `min_tokens` then spares.
        const MAY_ONLY_STOP = 1 << 20;
        /// The draw only proposes, and leaves its sequence as it is.
        const PROPOSES = 1 << 21;
        /// The caller has a buffer for the draw's path.
        const PATHS = 1 << 22;
        /// The report ranks the token to score, and not the one drawn.
        const RANKS_SCORED = 1 << 23;
        /// The scan has a last workgroup, for the stops that are begun and for a forced token.
        const LOOKS_BACK = 1 << 24;
        const THINKS = 1 << 25;
        /// The report has the entropy too.
        const ENTROPY = 1 << 26;
        /// The kernel `grammar` has written the row's mask.
        const GRAMMAR = 1 << 27;
    }
}

impl Flags {
    #[inline]
    pub fn when(self, is_set: bool) -> Self {
        if is_set { self } else { Self::empty() }
    }
}

impl Record for Flags {
    const LAYOUT: Layout = Layout::Word;
}
