//! Sets of numbers, as the strings that spell them. A number under any condition has no exponent.

use alloc::format;
use alloc::string::{String, ToString};
use core::cmp::Ordering;

use serde_json::Number;

use super::dfa::{Dfa, Join, Span};
use super::{Strings, Texts};
use crate::compile::Result;

pub const NUMBER: &str = r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?";
pub const INTEGER: &str = "-?(0|[1-9][0-9]*)";
pub const FRACTION: &str = r"-?(0|[1-9][0-9]*)\.0*[1-9][0-9]*";
/// Its zero has no sign.
const DECIMAL: &str = r"(0|-?[1-9][0-9]*)(\.[0-9]+)?|-0\.0*[1-9][0-9]*";
const LETTERS: &[u8] = b"-.0123456789";

/// With no exponent, and no zeros at the end of a fraction.
pub fn decimal(number: &Number) -> String {
    match number.as_f64().filter(|_| number.is_f64()) {
        // The sum has no negative zero.
        Some(float) => format!("{}", float + 0.0),
        None => number.to_string(),
    }
}

/// How much of a number is read, and how those digits compare with a bound's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Comparison {
    is_negative: bool,
    is_in_fraction: bool,
    digits: usize,
    order: Ordering,
}

impl Texts<'_> {
    /// The numbers that stand in such an order to the bound.
    pub fn compared(
        &mut self,
        bound: &str,
        is_wanted: impl Fn(Ordering) -> bool,
    ) -> Result<Strings> {
        let magnitude = bound.trim_start_matches('-');
        let (whole, fraction) = magnitude.split_once('.').unwrap_or((magnitude, ""));
        let of_whole = |read: Comparison| read.digits.cmp(&whole.len()).then(read.order);
        let next = |read: Comparison, letter: u8| match letter {
            b'-' => Comparison { is_negative: true, ..read },
            b'.' => Comparison { is_in_fraction: true, digits: 0, order: of_whole(read), ..read },
            _ => {
                let digits = if read.is_in_fraction { fraction } else { whole }.as_bytes();
                let order = read.order.then(letter.cmp(digits.get(read.digits).unwrap_or(&b'0')));
                let is_settled = read.is_in_fraction && order.is_ne();
                let digits = if is_settled { 0 } else { read.digits.min(digits.len()) + 1 };
                Comparison { digits, order, ..read }
            }
        };
        let start = Comparison {
            is_negative: false,
            is_in_fraction: false,
            digits: 0,
            order: Ordering::Equal,
        };
        let dfa = Dfa::explore(start, self.work, |&read, spans| {
            spans.extend(LETTERS.iter().map(|&letter| Span::one(letter, next(read, letter))));
            let end = if read.is_in_fraction { read } else { next(read, b'.') };
            let order = end.order.then(end.digits.min(fraction.len()).cmp(&fraction.len()));
            let order = if read.is_negative { order.reverse() } else { order };
            Ok(is_wanted(bound.starts_with('-').cmp(&read.is_negative).then(order)))
        })?;
        self.of_decimals(&dfa)
    }

    /// The multiples of `step / 10^places`, or all other numbers.
    pub fn multiples(&mut self, step: u64, places: u32, are_wanted: bool) -> Result<Strings> {
        // A key is the remainder of the digits, or `None` after one too many, and the places left to fill.
        let dfa = Dfa::explore((Some(0), None::<u32>), self.work, |&(remainder, left), spans| {
            let with = |digit: u64| remainder.map(|it: u64| (it * 10 + digit) % step);
            spans.extend([
                Span::one(b'-', (remainder, left)),
                Span::one(b'.', (remainder, Some(places))),
            ]);
            spans.extend((0..10).map(|digit: u8| {
                let to = match left {
                    Some(0) => (remainder.filter(|_| digit == 0), left),
                    _ => (with(digit.into()), left.map(|left| left - 1)),
                };
                Span::one(b'0' + digit, to)
            }));
            let scaled =
                remainder.map(|it| (0..left.unwrap_or(places)).fold(it, |it, _| it * 10 % step));
            Ok((scaled == Some(0)) == are_wanted)
        })?;
        self.of_decimals(&dfa)
    }

    fn of_decimals(&mut self, dfa: &Dfa) -> Result<Strings> {
        let decimals = self.regex(DECIMAL)?;
        let dfa = dfa.join(Join::And, self.get(decimals), self.work)?.minimized(self.work)?;
        Ok(self.add(dfa))
    }
}
