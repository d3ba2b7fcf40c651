//! `tokdraw sample`: the rows of a logits file, or a request file.

use anyhow::Result;
use tokdraw::{Candidate, Score};
use tokdraw_testkit::reply::Reply;
use tokdraw_testkit::sizes;

use crate::backend::{Backend, Choice};
use crate::input::{Input, InputFlags, Next};
use crate::output;

/// Requests are read and answered in groups of this many, or of this much memory for the logits or
/// for the rest. That keeps 128 rows of the largest usual vocabulary in one batch.
const GROUP_REQUESTS: usize = 1024;
const GROUP_BYTES: usize = 128 << 20;
const SHOWN_CANDIDATES: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value = "auto")]
    backend: Choice,
    #[command(flatten)]
    input: InputFlags,
}

/// Returns whether no request was refused.
pub fn run(args: &Args, json: bool) -> Result<bool> {
    let mut input = Input::open(&args.input)?;
    let (backend, (noun, first)) = (Backend::open(args.backend)?, input.numbering());
    let (mut numbers, mut passed, mut is_over) = (first.., true, false);
    while !is_over {
        let (mut refusals, mut requests, mut bytes) = (Vec::new(), Vec::new(), [0; 2]);
        while !is_over && refusals.len() < GROUP_REQUESTS && bytes[0].max(bytes[1]) < GROUP_BYTES {
            match input.next(!refusals.is_empty())? {
                Next::Item(Ok(request)) => {
                    bytes = [0, 1].map(|part| bytes[part] + sizes::memory(&request)[part]);
                    requests.push(request);
                    refusals.push(None);
                }
                Next::Item(Err(refusal)) => refusals.push(Some(refusal)),
                Next::Pause => break,
                Next::End => is_over = true,
            }
        }
        passed &= refusals.iter().all(Option::is_none);
        let mut replies = backend.run(&requests)?.into_iter();
        let written = refusals.into_iter().zip(&mut numbers).try_for_each(|(refusal, number)| {
            if let Some(refusal) = refusal {
                return output::refusal(&refusal, json);
            }
            let reply = replies.next().unwrap_or_default();
            if json {
                output::streamed_line(|to| reply.write(to))
            } else {
                output::try_line(format_args!("{noun} {number}: {}", describe(&reply)))
            }
        });
        is_over |= output::has_no_reader(written)?;
    }
    if numbers.start == first {
        output::notice(format_args!("The input holds no {noun}."));
    }
    Ok(passed)
}

fn candidates(all: &[Candidate]) -> String {
    let shown = all
        .iter()
        .take(SHOWN_CANDIDATES)
        .map(|one| format!("{} {:.2}%", one.token, 100.0 * one.logprob.exp()));
    let rest =
        (all.len() > SHOWN_CANDIDATES).then(|| format!("{} more", all.len() - SHOWN_CANDIDATES));
    Vec::from_iter(shown.chain(rest)).join(", ")
}

fn describe(reply: &Reply) -> String {
    let facts = [
        Some(format!("tokens {:?}", reply.tokens)),
        Some(format!("seed {}", reply.seed)),
        reply.finish().map(|finish| format!("ended as {finish}")),
        reply.non_finite.then(|| "read NaN or +inf".into()),
        reply.bad_index.map(|index| format!("first at index {index}")),
        reply.mu.map(|mu| format!("mu {mu}")),
        reply.path.as_ref().map(|path| format!("path {path:?}")),
        reply.proposals.as_ref().map(|all| format!("proposals {all:?}")),
        reply.text.as_ref().map(|text| format!("text {text:?}")),
        reply.entropies.as_ref().map(|all| format!("entropies {all:?}")),
        reply.trim.map(|bytes| format!("trim {bytes} bytes")),
        reply.held.filter(|&bytes| bytes > 0).map(|bytes| format!("hold back {bytes} bytes")),
        reply
            .left
            .as_ref()
            .filter(|left| !left.is_empty())
            .map(|left| format!("left to the runtime: {left:?}")),
    ];
    let mut lines = vec![Vec::from_iter(facts.into_iter().flatten()).join(", ")];
    lines.extend(
        reply
            .distribution
            .as_ref()
            .map(|kept| format!("kept {}: {}", kept.len(), candidates(kept))),
    );
    lines.extend(reply.score.map(|score| {
        format!(
            "score {}, {} the argmax",
            score.logprob,
            if score.is_argmax { "is" } else { "not" }
        )
    }));
    let rank = |score: &Score| score.rank.map_or("no rank".into(), |rank| format!("rank {rank}"));
    let ranked = reply.score.zip(reply.score_top.as_ref());
    lines.extend(ranked.map(|(score, top)| format!("{}; {}", rank(&score), candidates(top))));
    lines.extend(
        reply
            .scores
            .iter()
            .flatten()
            .map(|score| format!("score {}, {}", score.logprob, rank(score))),
    );
    for (token, entry) in reply.tokens.iter().zip(reply.logprobs.iter().flatten()) {
        lines.push(format!(
            "token {token}: logprob {}, rank {}; {}",
            entry.logprob,
            entry.rank,
            candidates(&entry.top)
        ));
    }
    lines.join("\n    ")
}
