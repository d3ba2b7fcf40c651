//! Where a sequence's latest thought starts and closes, kept up to date as its history changes.

use crate::params::Settings;

/// What a token completes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Marker {
    Start,
    End,
    /// Another end, of so many tokens.
    OtherEnd(usize),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Thought {
    /// The tokens of history that were searched.
    searched: usize,
    /// The index after the last start, or 0.
    after_start: usize,
    /// The index after what first closed that thought, and the index of the answer that follows.
    close: Option<(usize, usize)>,
}

impl Thought {
    /// Searches the tokens that are new. Returns the marker that the last of them completes.
    pub fn update(&mut self, settings: &Settings, tokens: &[u32], prompt: usize) -> Option<Marker> {
        let (thinking, mut marker) = (settings.thinking.as_ref()?, None);
        for end in self.searched + 1..=tokens.len() {
            let thought = self.open_from().map_or(&[][..], |start| &tokens[start..end]);
            let is_stop =
                |token| end <= prompt && settings.stop_tokens.binary_search(token).is_ok();
            marker = if tokens[..end].ends_with(&thinking.start) {
                Some(Marker::Start)
            } else if thought.ends_with(&thinking.end) || thought.last().is_some_and(is_stop) {
                Some(Marker::End)
            } else {
                let other = thinking.other_ends.iter().find(|other| thought.ends_with(other));
                other.map(|other| Marker::OtherEnd(other.len()))
            };
            match marker {
                Some(Marker::Start) => (self.after_start, self.close) = (end, None),
                Some(Marker::End) => self.close = Some((end, end)),
                Some(Marker::OtherEnd(_)) => self.close = Some((end, end - 1)),
                None => {}
            }
        }
        self.searched = tokens.len();
        marker
    }

    /// Forgets the tokens from `length` on.
    pub fn retreat(&mut self, length: usize) {
        self.searched = self.searched.min(length);
        self.close.take_if(|(after_close, _)| *after_close > length);
        if self.after_start > length {
            *self = Self::default();
        }
    }

    /// The index at which an open thought starts.
    pub fn open_from(&self) -> Option<usize> {
        (self.after_start > 0 && self.close.is_none()).then_some(self.after_start)
    }

    /// The generated tokens since the latest thought, in which stops can match.
    pub fn answer<'a>(&self, tokens: &'a [u32], prompt: usize) -> &'a [u32] {
        let start = self.close.map_or(0, |(_, answer)| answer).max(prompt);
        if self.open_from().is_some() { &[] } else { &tokens[start..] }
    }
}
