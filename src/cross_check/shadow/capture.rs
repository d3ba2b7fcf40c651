//! A copy of all that one draw reads and writes, and how each kind of sampler makes one.

use crate::api::tree::{PADDING, ROOT, Tree, check_parents};
use crate::api::{
    Draw, Dtype, Mask, NgramDrafter, Outcome, Result, Role, Sequence, Target, set_bits,
};
use crate::cross_check::request::Request;
use crate::math::noise::BLOCK;
use crate::sampler::TokenSampler;

/// A sampler that a [`Shadow`](crate::Shadow) can wrap: the GPU sampler, or a CPU sampler.
pub trait Shadowable: TokenSampler {
    /// A step's captures, before they are read back.
    #[doc(hidden)]
    type Captured;

    #[doc(hidden)]
    fn begin_pass(encoder: &mut Self::Encoder) -> Self::Pass<'_>;

    /// `encode_in_pass`, with copies of what the step reads and writes.
    #[doc(hidden)]
    fn encode_captured(
        &mut self,
        pass: &mut Self::Pass<'_>,
        io: Self::Io<'_>,
        draws: &[Draw],
    ) -> Result<Self::Captured>;

    /// A capture for each draw, or `None` for one that is at fault.
    #[doc(hidden)]
    fn read_captured(
        &mut self,
        encoder: &mut Self::Encoder,
        captured: Self::Captured,
    ) -> Self::Pending<Vec<Option<Capture>>>;

    /// `draft_ngrams`, with a copy of the rows that it writes.
    #[doc(hidden)]
    fn draft_captured(
        &mut self,
        encoder: &mut Self::Encoder,
        drafter: NgramDrafter,
        sequences: &[Sequence],
        drafts: Self::Drafts<'_>,
    ) -> Result<Self::Pending<Vec<u32>>>;

    /// The tokens that a sequence had room for in its latest step or follow, if the pool ran out.
    #[doc(hidden)]
    fn shortage(&self, sequence: Sequence) -> Option<u32>;

    /// Runs one draw on a request's row, with the kernels for aligned logits or not, and waits.
    #[doc(hidden)]
    fn step_now(&mut self, request: &Request, is_aligned: bool, draw: Draw) -> Result<Outcome>;
}

#[derive(Clone, Debug)]
pub struct Capture {
    pub(crate) dtype: Dtype,
    pub(crate) is_aligned: bool,
    /// The bytes of each row of logits. Empty if a row index on the device was out of range.
    pub(crate) rows: Vec<Vec<u8>>,
    pub(crate) masks: Vec<Option<Vec<u32>>>,
    pub(crate) drafts: Vec<u32>,
    pub(crate) parents: Option<Vec<u32>>,
    pub(crate) target: Option<u32>,
    pub(crate) scores: Vec<u32>,
    /// The draw's words in each of the caller's buffers, after the step.
    pub(crate) written: Vec<(Role, Vec<u32>)>,
}

impl Capture {
    /// What the draw itself holds, if it is valid. The sampler adds what lies in buffers.
    pub(crate) fn of(draw: &Draw, dtype: Dtype, vocab: u32) -> Option<Self> {
        draw.validate(vocab).ok()?;
        let mask = |row| match draw.mask_of(row) {
            Mask::Ids(tokens) => {
                let mut bits = vec![0; vocab.div_ceil(BLOCK) as usize];
                set_bits(&mut bits, tokens);
                Some(bits)
            }
            Mask::Bits(words) => Some(words.to_vec()),
            Mask::All | Mask::Buffer(_) => None,
        };
        Some(Self {
            dtype,
            is_aligned: true,
            rows: Vec::new(),
            written: Vec::new(),
            masks: (0..draw.rows()).map(mask).collect(),
            drafts: draw.tree().tokens.to_vec(),
            parents: draw.tree().parents.map(<[u32]>::to_vec),
            scores: draw.scores.unwrap_or_default().to_vec(),
            target: if let Some(Target::Host(token)) = draw.target { Some(token) } else { None },
        })
    }

    /// The device never reads the parent of padding, which may therefore be anything.
    pub(crate) fn set_parents(&mut self, parents: &[u32]) {
        let parent = |(&parent, &token): (&u32, &u32)| if token == PADDING { ROOT } else { parent };
        self.parents = Some(parents.iter().zip(&self.drafts).map(parent).collect());
    }

    pub(crate) fn tree(&self) -> Tree<'_> {
        Tree { tokens: &self.drafts, parents: self.parents.as_deref() }
    }

    /// Whether an id from a device buffer is out of range.
    pub(crate) fn has_invalid_id(&self, vocab: u32) -> bool {
        let tree = self.tree();
        self.rows.is_empty()
            || self.target.is_some_and(|token| token >= vocab)
            || tree
                .parents
                .is_some_and(|parents| check_parents(parents, tree.tokens.len()).is_err())
            || tree.check_tokens(vocab).is_err()
    }
}
