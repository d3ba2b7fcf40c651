//! Matching stop strings against the end of the answer's text.

use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::Visible;
use crate::api::limits;

/// The last bytes of the answer: all of the newest token's, and enough before them.
pub(crate) struct Tail<'a> {
    bytes: Vec<u8>,
    newest: usize,
    strings: &'a [String],
}

impl<'a> Tail<'a> {
    /// A string spans no more tokens than it may have bytes, even if some are empty.
    pub fn new(text: Visible, answer: &[u32], strings: &'a [String]) -> Self {
        let newest = answer.last().map_or(0, |&token| text.get(token).len());
        let longest = strings.iter().map(String::len).max().unwrap_or(0);
        let tokens = &answer[answer.len().saturating_sub(limits::STRING_BYTES as usize)..];
        let mut bytes = Vec::from_iter(text.backwards(tokens).take(newest + longest));
        bytes.reverse();
        Self { bytes, newest, strings }
    }

    /// Of the match that ends first, and then is longest: the bytes from its start to the end of the
    /// text, and the index of its string.
    pub fn found(&self) -> Option<(u32, u32)> {
        let length = self.bytes.len();
        let matches = (length - self.newest + 1..=length).flat_map(|end| {
            let strings = (0..).zip(self.strings);
            let found = strings.filter(move |(_, it)| self.bytes[..end].ends_with(it.as_bytes()));
            found.map(move |(index, string)| (end, Reverse(string.len()), index))
        });
        matches.min().map(|(end, Reverse(bytes), index)| ((length - end + bytes) as u32, index))
    }

    /// The longest proper prefix of a string that the text ends with.
    pub fn held(&self) -> u32 {
        let begun = |string: &String| {
            (1..string.len()).rfind(|&length| self.bytes.ends_with(&string.as_bytes()[..length]))
        };
        self.strings.iter().filter_map(begun).max().unwrap_or(0) as u32
    }
}
