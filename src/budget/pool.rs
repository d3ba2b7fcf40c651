//! Room of one kind, which all the sequences of a sampler share.

use crate::api::{Error, Result};

/// What errors call a pool: its method of `Config`, and what it holds.
pub(super) type Names = [&'static str; 2];

#[derive(Debug)]
pub(super) struct Pool {
    names: Names,
    pub size: u32,
    pub taken: u32,
    /// Every slot has so much of its own, so that large requests cannot shut out ordinary ones.
    own: u32,
    /// What one unit stands for in the setting.
    scale: u32,
}

impl Pool {
    pub fn new(names: Names, size: u32, scale: u32) -> Self {
        Self { names, size, taken: 0, own: 0, scale }
    }

    /// The pool that a `Config` asks for, or else one of `usual` size with `own` of it for each slot.
    pub fn chosen(names: Names, asked: Option<u32>, [usual, own, slots]: [u32; 3]) -> Self {
        let own = if asked.is_some() { 0 } else { own.min(usual / 2 / slots) };
        Self { own, ..Self::new(names, asked.unwrap_or(usual - own * slots), 1) }
    }

    /// What a sequence that needs so much takes from the pool.
    pub fn charge(&self, needed: u32) -> u32 {
        needed.saturating_sub(self.own)
    }

    pub fn free(&self) -> u32 {
        self.size.saturating_sub(self.taken)
    }

    /// Checks that a request which has `held` can have `wanted`. If even an empty pool could not
    /// give that, the error is a limit, so that nobody waits for it.
    pub fn check(&self, held: u32, wanted: u64) -> Result<()> {
        let [setting, name] = self.names;
        let in_full = |units: u64| (units + u64::from(self.own)) * u64::from(self.scale);
        if wanted <= u64::from(held) + u64::from(self.free()) {
            Ok(())
        } else if wanted <= self.size.into() {
            Err(Error::Full { setting })
        } else {
            Err(Error::Limit { name, requested: in_full(wanted), limit: in_full(self.size.into()) })
        }
    }

    pub fn exchange(&mut self, held: u32, wanted: u32) {
        self.taken = self.taken - held + wanted;
    }
}
