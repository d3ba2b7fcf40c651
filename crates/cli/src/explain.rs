//! `tokdraw explain`: what each penalty, mask and stage did to a row.

use anyhow::{Result, bail};
use serde_json::{Value, json};
use tokdraw::{Candidate, Effect, Explanation, ReferenceSampler, TokenText};
use tokdraw_testkit::Request;
use tokdraw_testkit::flags::Ids;
use tokdraw_testkit::reply::Reply;

use crate::backend::Choice;
use crate::input::{Input, InputFlags, Next};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// Follow these tokens, and say what removed them: ids, or a token's text; may be repeated
    #[arg(long, value_name = "TOKEN", allow_hyphen_values = true)]
    token: Vec<String>,
    /// Leading tokens to show
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..=20))]
    top: u8,
    /// Explain the draw of this step, counted from 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    step: u32,
    /// Has no effect: the reference explains, and every sampler draws the same
    #[arg(long)]
    backend: Option<Choice>,
    #[command(flatten)]
    input: InputFlags,
}

/// Returns whether no request was refused.
pub fn run(args: &Args, json: bool) -> Result<bool> {
    let (mut input, mut passed) = (Input::open(&args.input)?, true);
    let (noun, first) = input.numbering();
    for number in first.. {
        let Next::Item(entry) = input.next(false)? else {
            if number == first {
                output::notice(format_args!("The input holds no {noun}."));
            }
            break;
        };
        let named = |error| format!("{noun} {number}: {error}");
        let story = entry.and_then(|request| Story::of(request, args).map_err(named));
        passed &= story.is_ok();
        let written = match story {
            Err(refusal) => output::refusal(&refusal, json),
            Ok(story) if json => output::try_line(story.to_json()),
            Ok(story) => output::try_line(format_args!("{noun} {number}, {}", story.describe())),
        };
        if output::has_no_reader(written)? {
            break;
        }
        if let Input::Rows(rows) = &mut input
            && rows.skip_rest()
        {
            output::notice("The file has more rows; --row chooses another.");
        }
    }
    Ok(passed)
}

struct Story {
    explanation: Explanation,
    /// Of this step alone.
    reply: Reply,
    watched: Vec<u32>,
    text: Option<TokenText>,
    top: usize,
}

fn find_token(name: &str, text: Option<&TokenText>) -> Result<Vec<u32>> {
    if let Some(Ids(ids)) = name.parse().ok().filter(|ids: &Ids| !ids.0.is_empty()) {
        return Ok(ids);
    }
    let Some(text) = text else {
        bail!("--token: {name:?} is not an id; give --tokenizer to name a token by its text")
    };
    match (0..text.tokens()).find(|&token| text.get(token) == name.as_bytes()) {
        Some(token) => Ok(vec![token]),
        None => bail!("--token: no single token has the text {name:?}; many start with a space"),
    }
}

impl Story {
    fn of(request: Request, args: &Args) -> Result<Self> {
        let steps =
            if request.draft.is_some() { 1 } else { request.steps.max(request.logits.rows()) };
        if args.step >= steps {
            bail!("--step: is {}, but there are {steps} steps", args.step);
        }
        let found = args.token.iter().map(|name| find_token(name, request.text.as_ref()));
        let watched = found.collect::<Result<Vec<_>>>()?.concat();
        let mut sampler = ReferenceSampler::new(request.config().max_sequences(1))?;
        let sequence = sampler.add(request.params.clone(), &request.prompt)?;
        sampler.append(sequence, &request.generated)?;
        let (logits, last) = (request.logits.host_logits(), request.logits.rows() - 1);
        let rows_of = |step| {
            Vec::from_iter(
                (step..).take(request.draw(sequence, step).rows()).map(|row| row.min(last)),
            )
        };
        for step in 0..args.step {
            sampler.step(logits.rows(&rows_of(step)), &[request.draw(sequence, step)])?;
        }
        let explanation = sampler.explain(
            logits.rows(&rows_of(args.step)),
            request.draw(sequence, args.step),
            &watched,
        )?;
        let mut reply = Reply::new(&request, sampler.seed(sequence)?);
        reply.absorb(explanation.outcome.clone());
        Ok(Self { explanation, reply, watched, text: request.text, top: args.top.into() })
    }

    fn leaders<'a>(&self, effect: &'a Effect) -> impl Iterator<Item = &'a Candidate> {
        effect.leaders.iter().take(self.top)
    }

    fn to_json(&self) -> Value {
        let text = |token| self.text.as_ref().map(|text| String::from_utf8_lossy(text.get(token)));
        let leader = |one: &Candidate| json!({"token": one.token, "logprob": one.logprob, "text": text(one.token)});
        let leaders = |effect: &Effect| Value::from_iter(self.leaders(effect).map(leader));
        let effects = &self.explanation.effects;
        let effect = |(index, effect): (usize, &Effect)| {
            let Effect { name, kept, mass, changed, removed, .. } = effect;
            json!({
                "name": name, "kept": kept, "removed": removed.len(), "changed": changed, "mass": mass,
                "before": leaders(&effects[index.saturating_sub(1)]), "after": leaders(effect),
            })
        };
        let watched = |(index, &token): (usize, &u32)| {
            json!({
                "token": token, "text": text(token),
                "removed_by": self.explanation.removed_by(token).map(|effect| effect.name),
                "after": Value::from_iter(effects.iter().map(|effect| json!(effect.watched[index]))),
            })
        };
        json!({
            "tokens": self.reply.tokens, "finish": self.reply.finish(), "seed": self.reply.seed,
            "effects": Value::from_iter(effects.iter().enumerate().map(effect)),
            "watched": Value::from_iter(self.watched.iter().enumerate().map(watched)),
        })
    }

    /// The id, and its text with control characters and stray bytes escaped.
    fn name(&self, token: u32) -> String {
        let Some(text) = &self.text else { return token.to_string() };
        let shown = |part: std::str::Utf8Chunk| {
            format!("{}{}", part.valid().escape_debug(), part.invalid().escape_ascii())
        };
        format!("{token} \"{}\"", String::from_iter(text.get(token).utf8_chunks().map(shown)))
    }

    fn describe(&self) -> String {
        let percent = |logprob: f32| format!("{:.3}%", 100.0 * logprob.exp());
        let mut lines = vec![format!("seed {}", self.reply.seed)];
        for effect in &self.explanation.effects {
            let Effect { name, kept, mass, changed, .. } = effect;
            let values = effect.stage.map(|stage| format!("{stage:?}")).unwrap_or_default();
            let values = values.trim_start_matches(char::is_alphabetic).trim_start();
            let moved = if *changed > 0 { format!(", changes {changed}") } else { String::new() };
            lines.push(format!(
                "  {name}{values}: keeps {kept} tokens and {:.3}% of the mass{moved}",
                100.0 * mass
            ));
            let leaders = self
                .leaders(effect)
                .map(|one| format!("{} {}", self.name(one.token), percent(one.logprob)));
            lines.push(format!("      {}", Vec::from_iter(leaders).join(", ")));
            for (&token, score) in self.watched.iter().zip(&effect.watched) {
                lines.extend(score.rank.map(|rank| {
                    format!(
                        "      token {} has rank {rank} and {}",
                        self.name(token),
                        percent(score.logprob)
                    )
                }));
            }
        }
        lines.extend(self.watched.iter().map(|&token| match self.explanation.removed_by(token) {
            Some(effect) => format!("  token {} was removed by {}", self.name(token), effect.name),
            None => format!("  token {} could be drawn", self.name(token)),
        }));
        let drawn = self.reply.tokens.first().map_or("nothing".into(), |&token| self.name(token));
        let finish = self.reply.finish().map(|finish| format!(", and ended as {finish}"));
        lines.push(format!("  drew {drawn}{}", finish.unwrap_or_default()));
        lines.join("\n")
    }
}
