//! What a draw must have written to the caller's buffers, given its outcome.

use std::iter::repeat;

use super::capture::Capture;
use super::twins::{Difference, compare};
use crate::api::{Candidate, Draw, Outcome, Role, Status};
use crate::host::engine::{Engine, Scoring};
use crate::host::logits::Bits;
use crate::host::reference::Reference;

fn raw_logprob(capture: &Capture, row: usize, token: u32) -> f32 {
    let bytes = &capture.rows[row];
    let words = bytemuck::pod_collect_to_vec(bytes);
    let logits =
        Bits::of_words(capture.dtype, &words).slice(0, bytes.len() / capture.dtype.size() as usize);
    Reference.score(Scoring { logits, tokens: &[token], ranked_top: None }).scores[0].logprob
}

/// `distributions` has one for each token of the outcome, if the draw writes any. `last_token` is that
/// of the history.
pub(super) fn check_written(
    capture: &Capture,
    outcome: &Outcome,
    distributions: &[Vec<Candidate>],
    last_token: u32,
) -> Result<(), Difference> {
    // The row that drew each token, and the row that gave the status.
    let after_drafts = outcome.path.iter().map(|&node| node as usize + 1);
    let drew = Vec::from_iter([0].into_iter().chain(after_drafts).take(outcome.tokens.len()));
    let ends_on_a_token = matches!(outcome.status, Status::Running | Status::Length)
        || outcome.status.is_of_last_token();
    let last_row = match (drew.last(), outcome.token()) {
        (Some(&row), Some(_)) if ends_on_a_token => row,
        (Some(&row), Some(token)) => capture.tree().child(row, token).map_or(row, |node| node + 1),
        _ => 0,
    };
    let is_refused = outcome.status == Status::Refused;
    for rows in capture.written.chunk_by(|one, other| one.0 == other.0) {
        let role = rows[0].0;
        let part = format!("the {} buffer", role.name());
        for (row, (_, words)) in rows.iter().enumerate() {
            let (index, mut words) = (drew.iter().position(|&other| other == row), words.clone());
            let expected = match role {
                Role::Tokens => vec![index.map_or(0, |index| outcome.tokens[index])],
                Role::Statuses => {
                    words[0] &= Status::CODE_BITS | Status::DREW_BIT | Status::THOUGHT_BIT;
                    let passed = index.map_or(Status::Skipped, |_| Status::Running);
                    let status = if row == last_row { outcome.status } else { passed };
                    let in_thought =
                        index.filter(|&index| outcome.in_thought.get(index) == Some(&true));
                    let thought = in_thought.map_or(0, |_| Status::THOUGHT_BIT);
                    vec![status as u32 | index.map_or(0, |_| Status::DREW_BIT) | thought]
                }
                Role::Logprobs => vec![match index.map(|it| (it, outcome.logprobs.get(it))) {
                    Some((_, Some(reported))) => reported.logprob.to_bits(),
                    Some((index, None)) => {
                        raw_logprob(capture, row, outcome.tokens[index]).to_bits()
                    }
                    None => 0,
                }],
                Role::Paths if row == 0 => vec![outcome.path.len() as u32],
                Role::Paths => vec![outcome.path.get(row - 1).copied().unwrap_or(Draw::PADDING)],
                Role::LastTokens => vec![outcome.token().unwrap_or(0)],
                // A refused draw writes none of the others.
                _ if is_refused => continue,
                Role::SlotTokens => vec![last_token],
                Role::SlotPositions => vec![outcome.position],
                Role::Proposals => {
                    let listed = outcome.proposals.get(row).into_iter().flatten().copied();
                    listed.chain(repeat(Draw::PADDING)).take(words.len()).collect()
                }
                _ => {
                    // A row that drew nothing has no distribution.
                    let Some(index) = index else { continue };
                    let mut dense = vec![f32::NEG_INFINITY.to_bits(); words.len()];
                    distributions[index]
                        .iter()
                        .for_each(|it| dense[it.token as usize] = it.logprob.to_bits());
                    dense
                }
            };
            let word =
                words.iter().zip(&expected).take_while(|(ours, theirs)| ours == theirs).count();
            let name = format!("word {word} of row {row}");
            compare(&part, &name, &words.get(word), &expected.get(word))?;
        }
        if role == Role::Statuses {
            let is_flagged = rows.iter().any(|(_, words)| words[0] & Status::NON_FINITE_BIT != 0);
            compare(&part, "non_finite", &is_flagged, &outcome.non_finite)?;
        }
    }
    Ok(())
}
