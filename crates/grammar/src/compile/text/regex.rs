//! From a regex in Rust's syntax to a `Dfa`.

use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;

use regex_syntax::hir::{Class, Hir, HirKind, Look};

use super::dfa::{Dfa, LAST_CHARACTER, Span, split};
use crate::compile::{Result, Work, refusal};

enum Node<'a> {
    /// The end of a match. In a search, any text may follow.
    Match,
    Letter(char, u32),
    Class(&'a Class, u32),
    Any(u32),
    Either(Vec<u32>),
    Look(Look, u32),
}

/// What an assertion can tell of the character on one side.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Side {
    Edge,
    LineFeed,
    Return,
    AsciiWord,
    OtherWord,
    Other,
}

/// The strings that match whole.
pub fn whole(source: &str, work: &Work) -> Result<Dfa> {
    compile(source, false, work)
}

/// The strings that hold a match.
pub fn search(source: &str, work: &Work) -> Result<Dfa> {
    compile(source, true, work)
}

fn parse(source: &str, work: &Work) -> Result<Hir> {
    // The parser copies a table for each Unicode class, and folds the case of a wide one letter by letter.
    let count =
        |marks: &[&str]| marks.iter().map(|mark| source.matches(mark).count()).sum::<usize>();
    let tables = count(&[r"\p", r"\P", r"\w", r"\W"]);
    let is_folding =
        |flags: &str| flags.chars().take_while(char::is_ascii_alphabetic).any(|it| it == 'i');
    let folds = source.split("(?").skip(1).any(is_folding);
    let wide = tables + count(&[r"\D", r"\S", r"\x", r"\u", r"\U", "[^", "[:^"]);
    let wide = wide
        + source
            .split('-')
            .skip(1)
            .filter(|rest| rest.starts_with(|it: char| !it.is_ascii()))
            .count();
    work.spend(80 * source.len() + 4000 * tables)?;
    work.spend(if folds { wide.saturating_mul(1_000_000) } else { 0 })?;
    regex_syntax::ParserBuilder::new().nest_limit(64).build().parse(source).map_err(|error| {
        match error {
            regex_syntax::Error::Parse(error) => refusal("", error.kind().to_string()),
            regex_syntax::Error::Translate(error) => refusal("", error.kind().to_string()),
            error => refusal("", error.to_string()),
        }
    })
}

fn spans_of<T: Copy>(class: &Class, to: T, spans: &mut Vec<Span<T>>) {
    let span = |first, last| Span { first, last, to };
    match class {
        Class::Unicode(class) => {
            spans.extend(class.iter().map(|it| span(it.start().into(), it.end().into())))
        }
        Class::Bytes(class) => {
            spans.extend(class.iter().map(|it| span(it.start().into(), it.end().into())))
        }
    }
}

/// The characters of each side that the regex tells apart.
fn sides_of(hir: &Hir, work: &Work) -> Result<Vec<(Side, Vec<Span<()>>)>> {
    let looks = hir.properties().look_set();
    if looks.remove(Look::Start).remove(Look::End).is_empty() {
        return Ok(vec![(Side::Other, Vec::new())]);
    }
    let [others, words] = if looks.contains_word_unicode() {
        [r"[^\w\r\n]", r"[\w--[:word:]]"]
    } else {
        [r"[^[:word:]\r\n]", "[a&&b]"]
    };
    let sides = [Side::LineFeed, Side::Return, Side::AsciiWord, Side::OtherWord, Side::Other];
    let with_spans = |(side, source)| {
        let edges = whole(source, work)?.states.into_iter().flat_map(|state| state.edges);
        Ok((side, Vec::from_iter(edges.map(|edge| edge.to(())))))
    };
    let sides: Result<Vec<_>> = sides
        .into_iter()
        .zip([r"\n", r"\r", "[[:word:]]", words, others])
        .map(with_spans)
        .collect();
    Ok(sides?.into_iter().filter(|(_, spans)| !spans.is_empty()).collect())
}

fn holds(look: Look, before: Side, after: Side) -> bool {
    use Look::*;
    use Side::*;
    let is_unicode = regex_syntax::hir::LookSet::singleton(look).contains_word_unicode();
    let [left, right] =
        [before, after].map(|side| side == AsciiWord || (is_unicode && side == OtherWord));
    let is_in_break = (before, after) == (Return, LineFeed);
    match look {
        Start => before == Edge,
        End => after == Edge,
        StartLF => matches!(before, Edge | LineFeed),
        EndLF => matches!(after, Edge | LineFeed),
        StartCRLF => matches!(before, Edge | LineFeed | Return) && !is_in_break,
        EndCRLF => matches!(after, Edge | LineFeed | Return) && !is_in_break,
        WordAscii | WordUnicode => left != right,
        WordAsciiNegate | WordUnicodeNegate => left == right,
        WordStartAscii | WordStartUnicode => !left && right,
        WordEndAscii | WordEndUnicode => left && !right,
        WordStartHalfAscii | WordStartHalfUnicode => !left,
        WordEndHalfAscii | WordEndHalfUnicode => !right,
    }
}

struct Nfa<'a> {
    nodes: Vec<Node<'a>>,
    /// For each node, the number of the closure that last reached it.
    visits: Vec<usize>,
    closures: usize,
    work: &'a Work,
}

const MATCH: u32 = 0;

impl<'a> Nfa<'a> {
    fn push(&mut self, node: Node<'a>) -> Result<u32> {
        self.work.spend(12)?;
        self.nodes.push(node);
        Ok(self.nodes.len() as u32 - 1)
    }

    /// Returns the node that matches `hir` and goes on to `then`.
    fn add(&mut self, hir: &'a Hir, then: u32) -> Result<u32> {
        self.work.spend(1)?;
        match hir.kind() {
            HirKind::Empty => Ok(then),
            HirKind::Literal(bytes) => {
                let text = alloc::string::String::from_utf8_lossy(&bytes.0);
                text.chars()
                    .rev()
                    .try_fold(then, |then, letter| self.push(Node::Letter(letter, then)))
            }
            HirKind::Class(class) => self.push(Node::Class(class, then)),
            HirKind::Look(look) => self.push(Node::Look(*look, then)),
            HirKind::Capture(group) => self.add(&group.sub, then),
            HirKind::Concat(parts) => {
                parts.iter().rev().try_fold(then, |then, part| self.add(part, then))
            }
            HirKind::Alternation(parts) => {
                let starts =
                    parts.iter().map(|part| self.add(part, then)).collect::<Result<_>>()?;
                self.push(Node::Either(starts))
            }
            HirKind::Repetition(repeated) => {
                let mut start = then;
                if let Some(most) = repeated.max {
                    for _ in repeated.min..most {
                        let copy = self.add(&repeated.sub, start)?;
                        start = self.push(Node::Either(vec![copy, then]))?;
                    }
                } else {
                    start = self.push(Node::Match)?;
                    self.nodes[start as usize] =
                        Node::Either(vec![self.add(&repeated.sub, start)?, then]);
                }
                (0..repeated.min).try_fold(start, |then, _| self.add(&repeated.sub, then))
            }
        }
    }

    /// Adds the edges that leave these nodes between such characters. Returns whether a match ends there.
    fn close(
        &mut self,
        nodes: &[u32],
        [before, after]: [Side; 2],
        spans: &mut Vec<Span<u32>>,
    ) -> Result<bool> {
        self.closures += 1;
        let mut stack = nodes.to_vec();
        while let Some(node) = stack.pop() {
            let earlier = spans.len();
            if core::mem::replace(&mut self.visits[node as usize], self.closures) != self.closures {
                match &self.nodes[node as usize] {
                    Node::Match => {}
                    &Node::Letter(letter, to) => spans.push(Span::one(letter, to)),
                    &Node::Class(class, to) => spans_of(class, to, spans),
                    &Node::Any(to) => spans.push(Span { first: 0, last: LAST_CHARACTER, to }),
                    Node::Either(nodes) => stack.extend(nodes),
                    &Node::Look(look, to) => stack.extend(holds(look, before, after).then_some(to)),
                }
            }
            self.work.spend(1 + 2 * (spans.len() - earlier))?;
        }
        Ok(self.visits[MATCH as usize] == self.closures)
    }
}

fn compile(source: &str, searches: bool, work: &Work) -> Result<Dfa> {
    /// Stands among a span's nodes if its characters are of the side at hand.
    const IS_OF_SIDE: u32 = u32::MAX;
    let hir = parse(source, work)?;
    let sides = sides_of(&hir, work)?;
    let mut nfa = Nfa { nodes: vec![Node::Match], visits: Vec::new(), closures: 0, work };
    let mut start = vec![nfa.add(&hir, MATCH)?];
    if searches {
        let skipping = nfa.push(Node::Any(nfa.nodes.len() as u32 + 1))?;
        start = vec![nfa.push(Node::Either(vec![start[0], skipping]))?];
    }
    nfa.visits.resize(nfa.nodes.len(), 0);
    let mut spans = Vec::new();
    let dfa = Dfa::explore((start, Side::Edge), work, |(nodes, before), edges| {
        for (side, letters) in &sides {
            spans.clear();
            if nfa.close(nodes, [*before, *side], &mut spans)? && searches {
                spans = vec![Span { first: 0, last: LAST_CHARACTER, to: MATCH }];
            }
            spans.extend(letters.iter().map(|letters| letters.to(IS_OF_SIDE)));
            for Span { first, last, mut to } in split(&spans, work)? {
                to.sort_unstable();
                to.dedup();
                if (letters.is_empty() || to.pop() == Some(IS_OF_SIDE)) && !to.is_empty() {
                    edges.push(Span { first, last, to: (to, *side) });
                }
            }
        }
        edges.sort_unstable_by_key(|edge| edge.first);
        nfa.close(nodes, [*before, Side::Edge], &mut spans)
    });
    dfa?.minimized(work)
}
