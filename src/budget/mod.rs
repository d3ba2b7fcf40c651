//! What each sequence takes of a sampler's room. Every sampler keeps this one account, so that they
//! all admit alike.

mod pages;
mod pool;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

pub(crate) use pages::Pages;
use pool::Pool;

use crate::api::{Config, Error, Result};
use crate::params::{Grammar, Settings};

/// Tokens in a page of history.
pub(crate) const PAGE: u32 = 256;

pub(crate) fn pages_for(tokens: u32) -> u32 {
    tokens.div_ceil(PAGE)
}

/// The sizes of the pools that a `Config` does not set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PoolSizes {
    pub pages: u32,
    pub list_words: u32,
    pub reported: u32,
}

impl PoolSizes {
    /// What fits WebGPU's default limits, with room for the tokens' text, its index and the sequences' records.
    pub fn usual(config: &Config) -> Self {
        let records = config.max_sequences * (128 + pages_for(config.max_history));
        Self { pages: 1 << 16, list_words: (23 << 20) - records, reported: 1 << 23 }
    }
}

/// How far a sequence has asked to be sure of its room.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Promise {
    /// As far as `add` promises.
    #[default]
    Usual,
    /// To its end, as `admit` promises.
    Admitted,
    /// To this position too, as `reserve` promises.
    Position(u32),
}

impl Promise {
    /// The tokens that `max_history` must allow a new sequence.
    pub fn least_length(self, settings: &Settings, prompt: &[u32]) -> usize {
        let output = settings.max_tokens.filter(|_| matches!(self, Self::Admitted));
        prompt.len().saturating_add(output.unwrap_or(0) as usize)
    }
}

/// What a sequence is, as far as its room depends on it.
#[derive(Clone, Copy)]
pub(crate) struct Needs<'a> {
    pub settings: &'a Settings,
    pub promise: Promise,
    pub prompt: u32,
    /// Its history must have pages for so many tokens now.
    pub length: u32,
}

/// What one sequence has taken.
#[derive(Clone, Debug, Default)]
pub(crate) struct Claim {
    pub promise: Promise,
    /// The pages that it holds. Forks share those that their prompt fills, which never change.
    pub pages: Vec<u32>,
    /// The pages that it is sure of, whether it holds them yet or not.
    set_aside: u32,
    list_words: u32,
    reported: u32,
    grammar: Option<Grammar>,
    /// Whether the latest `grow` found too few pages.
    is_short: bool,
}

impl Claim {
    /// The tokens that its pages hold, if it needed more and could not have them.
    #[inline]
    pub fn shortage(&self) -> Option<u32> {
        self.is_short.then_some(self.pages.len() as u32 * PAGE)
    }

    #[inline]
    fn charged_pages(&self) -> u32 {
        self.set_aside.max(self.pages.len() as u32)
    }
}

#[derive(Debug)]
pub(crate) struct Budget {
    pub pages: Pages,
    history: Pool,
    lists: Pool,
    reports: Pool,
    /// The sequences that have each. Its words are taken once.
    grammars: BTreeMap<Grammar, u32>,
    vocab: u32,
    max_history: u32,
    /// Running sequences can grow until so many pages are taken.
    most_pages: u32,
    /// What a request that names no end is sure of beyond its prompt, in tokens. `None` if the caller
    /// has capped the pool, and so rations it.
    allowance: Option<u32>,
}

impl Budget {
    /// `most_pages` is all that memory can hold.
    pub fn new(config: &Config, usual: PoolSizes, most_pages: u32) -> Self {
        let (slots, longest) = (config.max_sequences, pages_for(config.max_history));
        let cap = config.history_pool.map(pages_for);
        let pages = cap.unwrap_or(usual.pages).min(slots * longest);
        // Where not all can have the longest history, half the pool stays for those that go far.
        let share = if pages == slots * longest { longest } else { pages / slots / 2 };
        let lists = ["list_pool", "words of lists (Config::list_pool)"];
        let reports = ["max_reported", "logprobs (Config::max_reported)"];
        Self {
            pages: Pages::default(),
            history: Pool::new(["history_pool", "history (Config::history_pool)"], pages, PAGE),
            lists: Pool::chosen(lists, config.list_pool, [usual.list_words, 8192, slots]),
            reports: Pool::chosen(reports, config.max_reported, [usual.reported, 32, slots]),
            grammars: BTreeMap::new(),
            vocab: config.vocab,
            max_history: config.max_history,
            most_pages: cap.unwrap_or(most_pages),
            allowance: cap.is_none().then_some(share * PAGE),
        }
    }

    /// The tokens of history that no sequence holds or is sure of.
    pub fn free_history(&self) -> u32 {
        self.history.free().saturating_mul(PAGE)
    }

    /// Whether the caller has capped the pool of history.
    #[cfg(feature = "gpu")]
    pub fn is_rationed(&self) -> bool {
        self.allowance.is_none()
    }

    /// Whether [`fit`](Self::fit) would succeed. A limit comes before a pool that is only full.
    pub fn check(&self, claim: &Claim, needs: Needs) -> Result<()> {
        let wanted = self.claim_for(needs);
        let pages = wanted.set_aside.max(pages_for(needs.length.min(self.max_history)));
        let new_grammar = wanted.grammar.filter(|grammar| !self.grammars.contains_key(grammar));
        let list_words = wanted.list_words + new_grammar.map_or(0, |grammar| grammar.words());
        first_fault([
            self.history.check(claim.charged_pages(), pages.into()),
            self.lists.check(claim.list_words, list_words.into()),
            self.reports.check(claim.reported, wanted.reported.into()),
        ])
    }

    /// Makes a claim, new or old, meet these needs, or leaves it as it is.
    pub fn fit(&mut self, claim: &mut Claim, needs: Needs) -> Result<()> {
        self.check(claim, needs)?;
        let (wanted, held) = (self.claim_for(needs), pages_for(needs.length.min(self.max_history)));
        let pages = wanted.set_aside.max(held).max(claim.pages.len() as u32);
        self.history.exchange(claim.charged_pages(), pages);
        self.lists.exchange(claim.list_words, wanted.list_words);
        self.reports.exchange(claim.reported, wanted.reported);
        self.share(&wanted.grammar, 1);
        self.share(&claim.grammar, -1);
        *claim = Claim { pages: core::mem::take(&mut claim.pages), ..wanted };
        self.take_pages(claim, held);
        Ok(())
    }

    /// Claims for forks, which share the parent's pages that its first `fixed` tokens fill.
    pub fn fork(
        &mut self,
        parent: &Claim,
        needs: Needs,
        [fixed, count]: [u32; 2],
    ) -> Result<Vec<Claim>> {
        let promise =
            if let Promise::Admitted = needs.promise { needs.promise } else { Promise::Usual };
        let (child, shared) = (self.claim_for(Needs { promise, ..needs }), fixed / PAGE);
        let held = pages_for(needs.length.min(self.max_history));
        let mut charges = [
            (&mut self.history, parent.charged_pages(), child.set_aside.max(held) - shared),
            (&mut self.lists, parent.list_words, child.list_words),
            (&mut self.reports, parent.reported, child.reported),
        ];
        first_fault(charges.each_ref().map(|(pool, parents, each)| {
            pool.check(*parents, u64::from(*parents) + u64::from(count) * u64::from(*each))
        }))?;
        charges.iter_mut().for_each(|(pool, _, each)| pool.exchange(0, count * *each));
        self.share(&child.grammar, count as i32);
        let fork = |_| {
            let pages = parent.pages[..shared as usize].iter().map(|&page| self.pages.share(page));
            let mut child = Claim { pages: pages.collect(), ..child.clone() };
            self.take_pages(&mut child, held);
            child
        };
        Ok((0..count).map(fork).collect())
    }

    /// Gives a running sequence the pages for so many tokens, or as many as there are.
    #[inline]
    pub fn grow(&mut self, claim: &mut Claim, length: u32) {
        let needed = pages_for(length.min(self.max_history));
        if needed > claim.pages.len() as u32 {
            // Pages that it is sure of come a few at a time, since each grant costs a step a dispatch.
            let wanted = needed.max(claim.set_aside.min(needed + needed / 4 + 1));
            let charged = claim.charged_pages();
            self.take_pages(claim, wanted.min(charged + self.spare_pages()));
            self.history.exchange(charged, claim.charged_pages());
        }
        claim.is_short = needed > claim.pages.len() as u32;
    }

    /// [`grow`](Self::grow), with all the pages or none.
    pub fn grow_fully(&mut self, claim: &mut Claim, length: u32) -> Result<()> {
        let needed = pages_for(length.min(self.max_history));
        if needed > claim.charged_pages() + self.spare_pages() {
            self.history.check(claim.charged_pages(), needed.into())?;
        }
        self.grow(claim, length);
        Ok(())
    }

    /// Takes back the pages that a sequence is not sure of, and that its next token does not need.
    #[inline]
    pub fn trim(&mut self, claim: &mut Claim, length: u32) {
        let kept = claim.set_aside.max(length / PAGE + 1);
        if claim.pages.len() as u32 > kept {
            self.history.exchange(claim.charged_pages(), kept);
            claim.pages.drain(kept as usize..).for_each(|page| _ = self.pages.give_back(page));
        }
    }

    pub fn release(&mut self, claim: &Claim) {
        let still_held = claim.pages.iter().filter(|&&page| self.pages.give_back(page)).count();
        self.history.exchange(claim.charged_pages(), still_held as u32);
        self.lists.exchange(claim.list_words, 0);
        self.reports.exchange(claim.reported, 0);
        self.share(&claim.grammar, -1);
    }

    /// Notes that so many more sequences have a grammar.
    fn share(&mut self, grammar: &Option<Grammar>, more: i32) {
        let Some(grammar) = grammar else { return };
        let before = self.grammars.remove(grammar).unwrap_or(0);
        let after = before.saturating_add_signed(more);
        self.lists.exchange(before.min(1) * grammar.words(), after.min(1) * grammar.words());
        self.grammars.extend((after > 0).then(|| (grammar.clone(), after)));
    }

    fn spare_pages(&self) -> u32 {
        self.most_pages.saturating_sub(self.history.taken)
    }

    fn take_pages(&mut self, claim: &mut Claim, count: u32) {
        claim.pages.extend((claim.pages.len() as u32..count).map(|_| self.pages.take()));
    }

    /// A claim without its pages.
    fn claim_for(&self, Needs { settings, promise, prompt, .. }: Needs) -> Claim {
        let left = self.max_history.saturating_sub(prompt);
        let named_end = settings.max_tokens.filter(|&tokens| tokens <= left);
        let usual = self.allowance.map_or(0, |allowance| named_end.unwrap_or(allowance));
        let position = match promise {
            Promise::Admitted if self.allowance.is_none() => named_end.unwrap_or(left),
            Promise::Position(position) => position.max(usual),
            _ => usual,
        };
        Claim {
            promise,
            set_aside: pages_for(prompt + position.max(1).min(left)),
            list_words: self.lists.charge(settings.list_words(self.vocab)),
            reported: self.reports.charge(settings.listed_logprobs(self.vocab)),
            grammar: settings.grammar.clone(),
            ..Claim::default()
        }
    }
}

fn first_fault(checks: [Result<()>; 3]) -> Result<()> {
    let limit = checks.iter().position(|check| matches!(check, Err(Error::Limit { .. })));
    checks.into_iter().skip(limit.unwrap_or(0)).collect()
}
