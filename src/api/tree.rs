//! Drafts in host memory, as a tree. A line is the tree in which each node follows the one before.

use alloc::format;

use crate::api::error::{Error, Result, check_tokens};

pub(crate) const PADDING: u32 = u32::MAX;
pub(crate) const ROOT: u32 = u32::MAX;

/// Row 0 follows the history, and row i + 1 follows node i.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tree<'a> {
    pub tokens: &'a [u32],
    pub parents: Option<&'a [u32]>,
}

impl Tree<'_> {
    /// The row whose token this node guesses.
    pub fn parent_row(self, node: usize) -> usize {
        self.parents.map_or(node, |parents| parents[node].wrapping_add(1) as usize)
    }

    /// The nodes that a row sees, the last one first.
    pub fn ancestors(self, row: usize) -> impl Iterator<Item = usize> {
        core::iter::successors(row.checked_sub(1), move |&node| {
            self.parent_row(node).checked_sub(1)
        })
    }

    pub fn is_padded(self, row: usize) -> bool {
        self.ancestors(row).any(|node| self.tokens[node] == PADDING)
    }

    /// The first node that guesses this token for this row.
    pub fn child(self, row: usize, token: u32) -> Option<usize> {
        (row..self.tokens.len())
            .find(|&node| self.tokens[node] == token && self.parent_row(node) == row)
    }

    /// The parents must have been checked. What follows padding is never read.
    pub fn check_tokens(self, vocab: u32) -> Result<()> {
        let suspects = (1..).zip(self.tokens).filter(|&(_, &token)| token >= vocab);
        check_tokens(
            "draft",
            suspects.filter(|&(row, _)| !self.is_padded(row)).map(|it| it.1),
            vocab,
        )
    }
}

pub(crate) fn check_parents(parents: &[u32], nodes: usize) -> Result<()> {
    let problem = match (0..).zip(parents).find(|&(node, &parent)| parent >= node && parent != ROOT)
    {
        _ if parents.len() != nodes => format!("{} were given for {nodes} drafts", parents.len()),
        Some((node, parent)) => format!("node {node} has {parent}, which is not an earlier node"),
        None => return Ok(()),
    };
    Err(Error::invalid("parents", problem))
}
