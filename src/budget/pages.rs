//! Hands out the pages that histories are stored in, and counts the holders of each.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

/// The lowest free page goes first, so that the memory behind them can shrink.
#[derive(Debug, Default)]
pub(crate) struct Pages {
    /// For each page up to the last one in use.
    holders: Vec<u16>,
    free: BTreeSet<u32>,
    /// The most that `holders` has been long since `take_peak`.
    peak: u32,
}

impl Pages {
    pub fn take(&mut self) -> u32 {
        let page = self.free.pop_first().unwrap_or_else(|| {
            self.holders.push(0);
            self.holders.len() as u32 - 1
        });
        self.peak = self.peak.max(page + 1);
        self.share(page)
    }

    pub fn share(&mut self, page: u32) -> u32 {
        self.holders[page as usize] += 1;
        page
    }

    /// Returns whether others still hold it.
    pub fn give_back(&mut self, page: u32) -> bool {
        self.holders[page as usize] -= 1;
        if self.holders[page as usize] > 0 {
            return true;
        }
        self.free.insert(page);
        while self.holders.pop_if(|holders| *holders == 0).is_some() {
            self.free.pop_last();
        }
        false
    }

    /// The number of pages that memory has had to hold since the last call.
    #[cfg(feature = "gpu")]
    pub fn take_peak(&mut self) -> u32 {
        core::mem::replace(&mut self.peak, self.holders.len() as u32)
    }
}
