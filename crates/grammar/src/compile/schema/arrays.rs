//! The keywords of arrays.

use alloc::vec;
use alloc::vec::Vec;

use super::{Keyword, NOT_ENFORCED, NOT_NEGATED, Reader};
use crate::compile::json::Json;
use crate::compile::values::{ArrayShape, Bounds, Node, Role, Values};

/// The most `prefixItems` that can be negated, since each makes a shape of its own.
const MOST_NEGATED: usize = 64;

impl<'a> Reader<'a> {
    /// `items`, `prefixItems` and `additionalItems`.
    pub(super) fn items(&mut self, keyword: Keyword<'a>) -> Option<Values<'a>> {
        let earlier = match (keyword.name, keyword.schema.get("items")) {
            ("additionalItems", Some(Json::Array(items))) => items.len(),
            ("additionalItems", _) => return None,
            _ => keyword.schema.get("prefixItems").map_or(0, |items| items.items().len()),
        };
        let shape = |first, rest, bounds| ArrayShape { first, rest, bounds };
        let at_least = |least: usize| Bounds { least: least as u32, ..Bounds::NONE };
        let mut node = |part| self.algebra.node(keyword.role(), part);
        let arrays = match (keyword.value, keyword.fails) {
            (Json::Array(items), false) => {
                vec![shape(items.iter().map(node).collect(), Node::ANY, Bounds::NONE)]
            }
            (Json::Array(items), true) if items.len() <= MOST_NEGATED => {
                let failing = |(index, item)| {
                    shape(
                        [vec![Node::ANY; index], vec![node(item)]].concat(),
                        Node::ANY,
                        at_least(index + 1),
                    )
                };
                items.iter().enumerate().map(failing).collect()
            }
            (rest, false) => vec![shape(vec![Node::ANY; earlier], node(rest), Bounds::NONE)],
            (rest, true) => match self.algebra.node(Role::Meets, rest) {
                Node::ANY => Vec::new(),
                Node::NEVER => vec![shape(Vec::new(), Node::ANY, at_least(earlier + 1))],
                _ => vec![shape(
                    Vec::new(),
                    Node::ANY,
                    Bounds { least: 1, ..keyword.unenforced(NOT_NEGATED) },
                )],
            },
        };
        Some(Values { arrays, ..self.other_types(keyword) })
    }

    /// Only arrays of up to one item are known to meet it.
    pub(super) fn unique_items(&self, keyword: Keyword) -> Values<'a> {
        let mut values = self
            .bounded_arrays(keyword, Some(Bounds { least: 2, ..keyword.unenforced(NOT_ENFORCED) }));
        let short = ArrayShape { bounds: Bounds { most: 1, ..Bounds::NONE }, ..ArrayShape::ANY };
        values.arrays.extend((!keyword.fails).then_some(short));
        values
    }

    pub(super) fn bounded_arrays(&self, keyword: Keyword, bounds: Option<Bounds>) -> Values<'a> {
        let arrays = Vec::from_iter(bounds.map(|bounds| ArrayShape { bounds, ..ArrayShape::ANY }));
        Values { arrays, ..self.other_types(keyword) }
    }
}
