//! From the symbols that a state takes to the bytes that spell them.

use alloc::vec::Vec;

use super::Result;
use super::tables::{Action, Actions, Tables};
use super::text::dfa::{LAST_CHARACTER, Span, push_span};
use crate::automaton::MOVE;

/// A symbol is one of these, plus a byte or a character.
pub const BYTES: u32 = 0;
pub const IN_UTF8: u32 = 1 << 21;
/// A character of a JSON string with the fewest escapes, and in any other way.
pub const IN_JSON: u32 = 2 << 21;
pub const ESCAPED: u32 = 3 << 21;

const SHORT_ESCAPES: [(u8, u8); 7] = [
    (b'"', b'"'),
    (b'\\', b'\\'),
    (b'b', 8),
    (b'f', 12),
    (b'n', b'\n'),
    (b'r', b'\r'),
    (b't', b'\t'),
];
/// The control characters that have no short escape.
const HEX_ONLY: [(u32, u32); 3] = [(0, 7), (11, 11), (14, 31)];
const NOT_HEX_ONLY: [(u32, u32); 4] = [(8, 10), (12, 13), (32, 0xd7ff), (0xe000, 0xffff)];
const UNESCAPED_ASCII: [(u32, u32); 3] = [(0x20, 0x21), (0x23, 0x5b), (0x5d, 0x7f)];
/// For each length of UTF-8 beyond one byte: the bits of its first byte, and its characters.
const WIDE: [(u32, &[(u32, u32)]); 3] = [
    (0xc0, &[(0x80, 0x7ff)]),
    (0xe0, &[(0x800, 0xd7ff), (0xe000, 0xffff)]),
    (0xf0, &[(0x10000, LAST_CHARACTER)]),
];

/// How the digits of a number are written.
#[derive(Clone, Copy, PartialEq)]
enum Digits {
    Hex,
    /// Six bits below these.
    Utf8(u32),
}

/// The parts of sorted spans that lie in these ranges above `base`, less `base`.
fn within(spans: &[Span<Action>], base: u32, ranges: &[(u32, u32)]) -> Actions {
    let mut parts = Vec::new();
    for (first, last) in ranges.iter().map(|range| (base + range.0, base + range.1)) {
        let from = &spans[spans.partition_point(|span| span.last < first)..];
        let clipped = |span: &Span<Action>| Span {
            first: span.first.max(first) - base,
            last: span.last.min(last) - base,
            to: span.to,
        };
        parts.extend(from.iter().take_while(|span| span.first <= last).map(clipped));
    }
    parts
}

fn sorted(mut spans: Actions) -> Actions {
    spans.sort_unstable_by_key(|span| span.first);
    let mut merged = Vec::with_capacity(spans.len());
    spans.into_iter().for_each(|span| push_span(&mut merged, span));
    merged
}

impl Tables<'_> {
    pub fn spell(&mut self, symbols: &[Span<Action>]) -> Result<Actions> {
        let mut bytes = within(symbols, BYTES, &[(0, 255)]);
        if bytes.len() == symbols.len() {
            return Ok(bytes);
        }
        self.work.spend(20 + 4 * symbols.len())?;
        bytes.extend(within(symbols, IN_UTF8, &[(0, 0x7f)]));
        bytes.extend(within(symbols, IN_JSON, &UNESCAPED_ASCII));
        for base in [IN_UTF8, IN_JSON] {
            for (more, (mark, ranges)) in (1..).zip(WIDE) {
                bytes.extend(self.digits(
                    &within(symbols, base, ranges),
                    Digits::Utf8(mark),
                    more,
                )?);
            }
        }
        let escapes = self.escapes(symbols)?;
        bytes.extend(self.leading_to(escapes)?.map(|to| Span::one(b'\\', to)));
        Ok(sorted(bytes))
    }

    /// What may follow a backslash.
    fn escapes(&mut self, symbols: &[Span<Action>]) -> Result<Actions> {
        let action = |base, letter: u8| {
            within(symbols, base + u32::from(letter), &[(0, 0)]).pop().map(|it| it.to)
        };
        let short = SHORT_ESCAPES.map(|(byte, letter)| (byte, action(IN_JSON, letter)));
        let short = short.into_iter().chain([(b'/', action(ESCAPED, b'/'))]);
        let mut escapes = Vec::from_iter(short.filter_map(|(byte, to)| Some(Span::one(byte, to?))));
        let mut units =
            [within(symbols, IN_JSON, &HEX_ONLY), within(symbols, ESCAPED, &NOT_HEX_ONLY)].concat();
        // A character past the first plane is two surrogates, with ten of its bits in each.
        let astral = within(symbols, ESCAPED + 0x10000, &[(0, 0xfffff)]);
        for high in self.blocks(&astral, 10)? {
            let low = Vec::from_iter(high.to.iter().map(|it| Span {
                first: it.first + 0xdc00,
                last: it.last + 0xdc00,
                ..*it
            }));
            let mut rest = self.digits(&low, Digits::Hex, 3)?;
            for byte in *br"u\" {
                rest = Vec::from_iter(self.leading_to(rest)?.map(|to| Span::one(byte, to)));
            }
            units.extend(self.leading_to(rest)?.map(|to| Span {
                first: high.first + 0xd800,
                last: high.last + 0xd800,
                to,
            }));
        }
        let digits = self.digits(&sorted(units), Digits::Hex, 3)?;
        escapes.extend(self.leading_to(digits)?.map(|to| Span::one(b'u', to)));
        Ok(sorted(escapes))
    }

    /// The actions for the first digit of these numbers, which `more` digits follow.
    fn digits(&mut self, numbers: &[Span<Action>], digits: Digits, more: u32) -> Result<Actions> {
        let (bits, later) =
            if digits == Digits::Hex { (4, digits) } else { (6, Digits::Utf8(0x80)) };
        let mut actions = Vec::new();
        for block in self.blocks(numbers, bits * more)? {
            let mut to = Some(block.to[0].to);
            if more > 0 {
                let rest = self.digits(&block.to, later, more - 1)?;
                to = self.leading_to(rest)?;
            }
            // Each is the first byte of some digits, and the first and last of those.
            let alphabets: &[_] = match digits {
                Digits::Hex => &[(0x30, 0, 9), (0x41, 10, 15), (0x61, 10, 15)],
                Digits::Utf8(mark) => &[(mark, 0, 63)],
            };
            for &(byte, least, most) in alphabets {
                let (first, last) = (block.first.max(least), block.last.min(most));
                let span = |to| Span { first: byte + first - least, last: byte + last - least, to };
                actions.extend(to.filter(|_| first <= last).map(span));
            }
        }
        Ok(sorted(actions))
    }

    /// Groups numbers by all but their low `bits`. Blocks that one span fills come as one run.
    fn blocks(&self, numbers: &[Span<Action>], bits: u32) -> Result<Vec<Span<Actions>>> {
        self.work.spend(4 + 6 * numbers.len())?;
        let (mut blocks, low) = (Vec::<Span<Actions>>::new(), (1 << bits) - 1);
        for &Span { mut first, last, to } in numbers {
            while first <= last {
                let fills = first & low == 0 && last - first >= low;
                let end = if fills { ((last + 1) & !low) - 1 } else { last.min(first | low) };
                let part = Span { first: first & low, last: end & low, to };
                match blocks.last_mut().filter(|block| block.last == first >> bits) {
                    Some(block) => block.to.push(part),
                    None => blocks.push(Span {
                        first: first >> bits,
                        last: end >> bits,
                        to: Vec::from([part]),
                    }),
                }
                first = end + 1;
            }
        }
        Ok(blocks)
    }

    /// The action that moves to a row with these, if there are any.
    fn leading_to(&mut self, actions: Actions) -> Result<Option<Action>> {
        let row = (!actions.is_empty()).then(|| self.inner_row(actions)).transpose()?;
        Ok(row.map(|operand| Action { operation: MOVE, operand }))
    }
}
