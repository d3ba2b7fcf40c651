//! From a regex or a JSON schema to a deterministic automaton over bytes. Use it through `tokdraw`,
//! since any release may change this crate.
//!
//! A JSON text shows where it nests, so one state and one stack serve any schema, with its unions and
//! its recursion. Two counters spare unrolling lengths and white space.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod automaton;
#[cfg(feature = "compile")]
mod compile;

#[cfg(feature = "compile")]
pub use compile::{Compiled, Json, Refusal, Source, Tag, compile};

/// Arrays and objects that may be open at once.
pub const DEPTH: u32 = 64;
/// Arrays, objects and strings that one token may have opened at once.
pub const TOKEN_DEPTH: u32 = 8;
/// Bytes of white space between two tokens of JSON.
pub const SPACES: u32 = 32;
/// Words in an automaton.
pub const WORDS: u32 = 1 << 22;
/// Bytes in a grammar's JSON.
pub const SOURCE_BYTES: u32 = 1 << 21;

/// The characters of **plain** text, which most tokens are: those that a JSON string holds as they are,
/// but for the ends of lines and of tags. Many states take any such text, which then needs no walk.
pub const PLAIN: [(char, char); 5] =
    [(' ', '!'), ('#', '='), ('?', '['), ('^', '\u{2027}'), ('\u{202a}', char::MAX)];

pub fn is_plain(letter: char) -> bool {
    PLAIN.iter().any(|&(first, last)| (first..=last).contains(&letter))
}
