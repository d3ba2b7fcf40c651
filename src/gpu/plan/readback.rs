//! Where a step's results lie in `scratch`, and their meaning once they are read back.

use std::cmp::Reverse;
use std::mem::offset_of;

use crate::api::{Candidate, Draw, Logprobs, Origin, Outcome, Score, Status};
use crate::gpu::abi::{
    self, Flags, Listed, NONE, PAGE, Progress, Record, ReportHead, STATUS_BYTES_SHIFT,
    STATUS_READ_BIT, STRING_INDEX_BITS, Strided,
};
use crate::gpu::sequences::memory::result_of;
use crate::gpu::sequences::{DeviceSequence, SeenPosition};
use crate::math::key::{key_to_f32, token_at};
use crate::params::LogprobsMode;
use crate::snapshot::history::History;

/// A head, then room for `top` listed tokens.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Report {
    pub head: u32,
    pub top: u32,
    /// Whether it ranks a token.
    pub ranks: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reports {
    pub raw: Option<Report>,
    pub processed: Option<Report>,
    pub entropy: Option<Report>,
    pub distribution: Option<Report>,
    /// The proposals have no head, only a word for each token.
    pub proposals: Option<Report>,
}

/// What is needed to find and read one draw's results.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DrawLayout {
    pub first_row: u32,
    pub rows: u32,
    /// The address of its first report.
    reports: u32,
    logprobs: Option<(u32, LogprobsMode)>,
    /// Whether those are only for the caller's buffer.
    hides_logprobs: bool,
    has_entropy: bool,
    thinks: bool,
    /// The length of its distributions; 0 for none.
    distribution: u32,
    is_scored: bool,
    /// The tokens that a ranked score lists, the other ids to score, and the tokens to propose.
    ranked_top: Option<u32>,
    scores: u32,
    proposals: u32,
    has_mirostat: bool,
    pub is_refused: bool,
    /// Its sequence, and that one's `LengthBound::offered` after the step.
    pub origin: Origin,
    pub offered: u64,
}

impl DrawLayout {
    #[inline]
    pub fn new(
        draw: &Draw,
        live: Option<&DeviceSequence>,
        first_row: u32,
        reports: u32,
        vocab: u32,
    ) -> Self {
        let drawing = live.filter(|_| draw.proposals.is_none()).map(|live| &*live.settings);
        let logprobs = drawing.and_then(|settings| settings.logprobs);
        Self {
            first_row,
            rows: draw.rows() as u32,
            reports,
            logprobs: logprobs.map(|(top, mode)| (top.min(vocab), mode)),
            has_entropy: drawing.is_some_and(|settings| settings.reports_entropy),
            thinks: drawing.is_some_and(|settings| settings.thinking.is_some()),
            distribution: if draw.distribution { vocab } else { 0 },
            is_scored: draw.target.is_some(),
            ranked_top: draw.ranked_top.map(|top| top.min(vocab)),
            scores: draw.scores.map_or(0, |tokens| tokens.len() as u32),
            proposals: draw.proposals.unwrap_or(0),
            has_mirostat: live.is_some_and(|live| live.route.flags.contains(Flags::MIROSTAT)),
            ..Self::default()
        }
    }

    /// Makes sure that each row reports the log-probability of its token.
    pub fn with_a_logprob(self) -> Self {
        let logprobs = self.logprobs.or(Some((0, LogprobsMode::Raw)));
        Self { logprobs, hides_logprobs: self.logprobs.is_none(), ..self }
    }

    /// Where each row's log-probability lies.
    pub fn logprob_words(&self) -> Strided {
        let field = offset_of!(ReportHead, logprob) as u32 / 4;
        Strided { start: self.reports + self.score_words() + field, stride: self.row_words() }
    }

    pub fn refused(draw: &Draw, first_row: u32, reports: u32) -> Self {
        Self { first_row, rows: draw.rows() as u32, reports, is_refused: true, ..Self::default() }
    }

    /// The tokens that its reports can list, or that would take as much room.
    pub fn listed(&self) -> u64 {
        let logprobs = self.logprobs.map_or(0, |(top, _)| top);
        let in_a_row = logprobs + self.distribution + self.proposals.div_ceil(Listed::WORDS);
        let scored =
            self.ranked_top.unwrap_or(0) + self.scores * ReportHead::WORDS.div_ceil(Listed::WORDS);
        u64::from(self.rows) * u64::from(in_a_row) + u64::from(scored)
    }

    /// Whether the step can add tokens to its sequence.
    pub fn draws(&self) -> bool {
        !self.is_refused && self.proposals == 0
    }

    pub fn ranked_score(&self) -> Option<Report> {
        self.ranked_top.map(|top| Report { head: self.reports, top, ranks: true })
    }

    pub fn scores(&self) -> impl Iterator<Item = Report> {
        let start = self.reports + self.score_words() - self.scores * ReportHead::WORDS;
        (0..self.scores).map(move |at| Report {
            head: start + at * ReportHead::WORDS,
            top: 0,
            ranks: true,
        })
    }

    #[inline]
    pub fn reports_end(&self) -> u32 {
        self.reports + self.score_words() + self.rows * self.row_words()
    }

    pub fn reports(&self, draw_row: u32) -> Reports {
        let head = self.reports + self.score_words() + draw_row * self.row_words();
        let mut reports = Reports::default();
        let ranks = !self.hides_logprobs;
        match self.logprobs {
            Some((top, LogprobsMode::Raw)) => reports.raw = Some(Report { head, top, ranks }),
            Some((top, _)) => reports.processed = Some(Report { head, top, ranks }),
            None => {}
        }
        let head = head + self.logprobs_words();
        reports.entropy = self.has_entropy.then_some(Report { head, top: 0, ranks: false });
        if self.distribution > 0 {
            let head = head + u32::from(self.has_entropy) * ReportHead::WORDS;
            reports.distribution = Some(Report { head, top: self.distribution, ranks: false });
        }
        if self.proposals > 0 {
            reports.proposals = Some(Report { head, top: self.proposals, ranks: false });
        }
        if self.is_scored && self.ranked_top.is_none() && draw_row == 0 {
            reports.raw.get_or_insert(Report { head: self.reports, top: 0, ranks: false });
        }
        reports
    }

    #[inline]
    fn score_words(&self) -> u32 {
        (u32::from(self.is_scored) + self.scores) * ReportHead::WORDS
            + Listed::WORDS * self.ranked_top.unwrap_or(0)
    }

    #[inline]
    fn logprobs_words(&self) -> u32 {
        self.logprobs.map_or(0, |(top, _)| ReportHead::WORDS + Listed::WORDS * top)
    }

    #[inline]
    fn row_words(&self) -> u32 {
        self.logprobs_words()
            + (u32::from(self.has_entropy) + self.distribution.min(1)) * ReportHead::WORDS
            + Listed::WORDS * self.distribution
            + self.proposals
    }

    pub fn decode(&self, words: &[u32]) -> Outcome {
        let mut outcome = Outcome { origin: self.origin, ..Outcome::default() };
        for draw_row in 0..self.rows {
            let at = result_of(self.first_row + draw_row) as usize;
            let abi::RowResult { value, status: word, mu, position } = Record::read(&words[at..]);
            let (was_read, reports) = (word & STATUS_READ_BIT != 0, self.reports(draw_row));
            outcome.proposals.extend(reports.proposals.map(|report| report.proposals(words)));
            let Some(status) = Status::from_word(word).filter(|&it| it != Status::Skipped) else {
                continue;
            };
            (outcome.status, outcome.position) = (status, position);
            outcome.mu = self.has_mirostat.then(|| key_to_f32(mu));
            outcome.non_finite |= word & Status::NON_FINITE_BIT != 0;
            if was_read && status == Status::NonFinite {
                outcome.bad_index = Some(value);
            } else if was_read && draw_row == 0 {
                self.decode_scores(words, &mut outcome);
            }
            let bytes = word >> STATUS_BYTES_SHIFT;
            let string = (bytes >> STRING_INDEX_BITS, bytes % (1 << STRING_INDEX_BITS));
            (outcome.trim, outcome.matched) =
                (status == Status::Stop && bytes != 0).then_some(string).unzip();
            outcome.held = if status.has_ended() { 0 } else { bytes };
            if word & Status::DREW_BIT != 0 {
                outcome.tokens.push(value);
                outcome.in_thought.extend(self.thinks.then_some(word & Status::THOUGHT_BIT != 0));
                let entropy = reports.entropy.map(|report| report.read_head(words).entropy);
                outcome.entropies.extend(entropy.map(f32::from_bits));
                outcome.path.extend(draw_row.checked_sub(1));
                let ranked = reports.processed.or(reports.raw).filter(|report| report.ranks);
                outcome.logprobs.extend(ranked.map(|report| report.logprobs(words)));
                outcome
                    .distributions
                    .extend(reports.distribution.map(|report| report.candidates(words)));
            }
        }
        outcome
    }

    fn decode_scores(&self, words: &[u32], outcome: &mut Outcome) {
        if let Some(report) = self.ranked_score() {
            (outcome.score, outcome.top) =
                (Some(report.ranked_score(words)), report.candidates(words));
        } else if self.is_scored {
            outcome.score = self.reports(0).raw.map(|report| report.score(words));
        }
        outcome.scores.extend(self.scores().map(|report| report.ranked_score(words)));
    }

    /// Where the step left the draw's sequence, if it could add tokens to it.
    pub fn seen_position(&self, words: &[u32]) -> Option<SeenPosition> {
        let (status, position) = (0..self.rows).rev().find_map(|draw_row| {
            let result =
                abi::RowResult::read(&words[result_of(self.first_row + draw_row) as usize..]);
            let status = Status::from_word(result.status).filter(|&it| it != Status::Skipped)?;
            Some((status, result.position))
        })?;
        let seen = SeenPosition { origin: self.origin, offered: self.offered, position, status };
        self.draws().then_some(seen)
    }
}

impl Report {
    pub fn list(&self) -> u32 {
        self.head + ReportHead::WORDS
    }

    fn read_head(&self, words: &[u32]) -> ReportHead {
        Record::read(&words[self.head as usize..])
    }

    fn score(&self, words: &[u32]) -> Score {
        let ReportHead { score, is_argmax, .. } = self.read_head(words);
        Score { logprob: f32::from_bits(score), is_argmax: is_argmax != 0, rank: None }
    }

    fn ranked_score(&self, words: &[u32]) -> Score {
        let score = self.score(words);
        Score { rank: score.logprob.is_finite().then(|| self.read_head(words).rank), ..score }
    }

    fn proposals(&self, words: &[u32]) -> Vec<u32> {
        let all = &words[self.head as usize..][..self.top as usize];
        all.iter().copied().take_while(|&token| token != NONE).collect()
    }

    fn logprobs(&self, words: &[u32]) -> Logprobs {
        let ReportHead { logprob, rank, .. } = self.read_head(words);
        Logprobs { logprob: f32::from_bits(logprob), rank, top: self.candidates(words) }
    }

    /// The device lists them in no order, each with its place.
    fn candidates(&self, words: &[u32]) -> Vec<Candidate> {
        let count = self.read_head(words).listed.min(self.top) as usize;
        let all = words[self.list() as usize..].chunks(Listed::WORDS as usize);
        let mut listed = Vec::from_iter(all.take(count).map(Listed::read));
        listed.sort_unstable_by_key(|&Listed { place: [id, key], .. }| Reverse((key, id)));
        let candidate = |Listed { place: [id, _], logprob }| Candidate {
            token: token_at(id.into()),
            logprob: f32::from_bits(logprob),
        };
        listed.into_iter().map(candidate).collect()
    }
}

/// Reads a sequence's progress followed by its pages.
pub(crate) fn decode_history(words: &[u32]) -> History {
    let (progress, pages) = words.split_at(Progress::WORDS as usize);
    let Progress { status, length, prompt, .. } = Record::read(progress);
    let halves = |half: usize| {
        let pages = pages.chunks(PAGE as usize).skip(half).step_by(2);
        pages.flatten().copied().take(length as usize)
    };
    History {
        tokens: halves(0).collect(),
        mus: halves(1).skip(prompt as usize).collect(),
        status: Status::from_word(status).unwrap_or_default(),
    }
}
