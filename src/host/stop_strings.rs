//! Matching stop strings against the end of the generated text.

use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::api::{TokenText, limits};

/// The last bytes of the generated text: all of the newest token's, and enough before them.
pub(super) struct Tail {
    bytes: Vec<u8>,
    newest: usize,
}

impl Tail {
    /// A string spans no more tokens than it may have bytes, even if some are empty.
    pub fn new(text: &TokenText, generated: &[u32], strings: &[String]) -> Self {
        let newest = generated.last().map_or(0, |&token| text.get(token).len());
        let longest = strings.iter().map(String::len).max().unwrap_or(0);
        let tokens = generated.iter().rev().take(limits::STRING_BYTES as usize);
        let backwards = tokens.flat_map(|&token| text.get(token).iter().rev().copied());
        let mut bytes = Vec::from_iter(backwards.take(newest + longest));
        bytes.reverse();
        Self { bytes, newest }
    }

    /// The bytes from the start of the match that ends first, and then is longest, to the end.
    pub fn trim(&self, strings: &[String]) -> Option<u32> {
        let length = self.bytes.len();
        let ends = (length - self.newest + 1..=length).flat_map(|end| {
            let found = strings.iter().filter(move |it| self.bytes[..end].ends_with(it.as_bytes()));
            found.map(move |string| (end, Reverse(string.len())))
        });
        ends.min().map(|(end, Reverse(matched))| (length - end + matched) as u32)
    }

    /// The longest proper prefix of a string that the text ends with.
    pub fn held(&self, strings: &[String]) -> u32 {
        let begun = |string: &String| {
            (1..string.len()).rfind(|&length| self.bytes.ends_with(&string.as_bytes()[..length]))
        };
        strings.iter().filter_map(begun).max().unwrap_or(0) as u32
    }
}
