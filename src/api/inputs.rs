//! A copy of all that one draw reads, from which the reference can repeat it.

use crate::api::draw::{Draw, Mask, Target, set_bits};
use crate::api::dtype::Dtype;
use crate::api::tree::{PADDING, ROOT, Tree, check_parents};
use crate::math::noise::BLOCK;

#[derive(Clone, Debug)]
pub struct DrawInputs {
    pub(crate) dtype: Dtype,
    /// The bytes of each row of logits. Empty if a row index on the device was out of range.
    pub(crate) rows: Vec<Vec<u8>>,
    pub(crate) masks: Vec<Option<Vec<u32>>>,
    pub(crate) drafts: Vec<u32>,
    pub(crate) parents: Option<Vec<u32>>,
    pub(crate) target: Option<u32>,
    pub(crate) scores: Vec<u32>,
}

impl DrawInputs {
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
            rows: Vec::new(),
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

    /// Whether an id from a device buffer is out of range.
    pub(crate) fn has_invalid_id(&self, vocab: u32) -> bool {
        let tree = Tree { tokens: &self.drafts, parents: self.parents.as_deref() };
        self.rows.is_empty()
            || self.target.is_some_and(|token| token >= vocab)
            || tree
                .parents
                .is_some_and(|parents| check_parents(parents, tree.tokens.len()).is_err())
            || tree.check_tokens(vocab).is_err()
    }
}
