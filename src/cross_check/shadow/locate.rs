//! Finding the first part of a step at which a sampler differs from the reference.

use crate::ReferenceSampler;
use crate::api::{Outcome, Result};
use crate::cross_check::request::Request;
use crate::params::{Params, Settings};

fn on_reference(request: &Request) -> Result<Outcome> {
    let mut sampler = ReferenceSampler::new(request.config().alone())?;
    let sequence = sampler.add(request.params.clone(), &request.prompt)?;
    sampler.append(sequence, &request.generated)?;
    Ok(sampler.step(request.logits.host_logits(), &[request.draw(sequence, 0)])?[0].clone())
}

/// Runs ever longer beginnings of a request's first step on both sides, and names the first part
/// after which the distributions differ. If they never do, the fault is in what follows them.
pub(super) fn first_difference(
    request: &Request,
    mut on_device: impl FnMut(&Request) -> Result<Outcome>,
) -> Result<String> {
    let (whole, seed) =
        (request.params.resolve(&request.config())?, request.params.seed_or_fresh()?);
    let forced =
        Settings { chain: Vec::new(), logprobs: None, reports_entropy: false, ..whole.clone() };
    let masked = Settings { thinking: None, forced: Default::default(), ..forced.clone() };
    let adjusted = Settings {
        allowed: None,
        bad_words: Vec::new(),
        no_repeat_ngram: 0,
        min_tokens: 0,
        suppress_first: Vec::new(),
        ..masked.clone()
    };
    let read = Settings { strict: whole.strict, ..Settings::default() };
    let stages = whole.chain.iter().zip(1..).map(|(stage, count)| {
        let chain = whole.chain[..count].to_vec();
        (format!("stage {count} ({})", stage.name()), Settings { chain, ..masked.clone() })
    });
    let parts =
        [("read".into(), read), ("adjust".into(), adjusted), ("mask".into(), masked.clone())];
    for (part, settings) in parts.into_iter().chain([("force".into(), forced)]).chain(stages) {
        let partial = Request {
            params: Params::from_settings(settings, seed),
            distribution: true,
            ..request.clone()
        };
        let [ours, theirs] = [on_reference(&partial)?, on_device(&partial)?];
        if (ours.distributions, ours.non_finite, ours.bad_index)
            != (theirs.distributions, theirs.non_finite, theirs.bad_index)
        {
            return Ok(part);
        }
    }
    let [ours, theirs] = [on_reference(request)?, on_device(request)?];
    let ending = |it: &Outcome| (it.status, it.trim, it.matched, it.held, it.in_thought.clone());
    let parts = [
        ("draw", ours.tokens != theirs.tokens || ours.mu != theirs.mu),
        ("stop", ending(&ours) != ending(&theirs)),
        ("report", ours != theirs),
    ];
    Ok(parts
        .iter()
        .find(|part| part.1)
        .map_or("its batch or its past steps, since alone the row agrees", |part| part.0)
        .into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cross_check::request::Matrix;
    use crate::{Dtype, Stage, Status};

    fn located(fault: impl Fn(&mut Request), damage: impl Fn(&mut Outcome)) -> String {
        let values = [3.0f32, 2.5, 2.0, 1.0, 0.0];
        let logits = Matrix::filled(Dtype::F32, 5, 1, |bytes| {
            bytes.copy_from_slice(bytemuck::cast_slice(&values))
        });
        let params =
            Params::new().temperature(0.8).top_k(3).presence_penalty(0.3).bad_words([[4]]).seed(1);
        let request = Request { generated: vec![0], ..Request::new(logits, params) };
        let faulty = |request: &Request| {
            let mut request = request.clone();
            fault(&mut request);
            let mut outcome = on_reference(&request)?;
            damage(&mut outcome);
            Ok(outcome)
        };
        first_difference(&request, faulty).unwrap()
    }

    #[test]
    fn names_the_part_that_holds_the_fault() {
        let skips_top_k =
            |r: &mut Request| r.params.settings.chain.retain(|s| !matches!(s, Stage::TopK(_)));
        assert_eq!(located(|_| {}, |outcome| outcome.non_finite = true), "read");
        assert_eq!(located(|r| r.params.settings.penalties = None, |_| {}), "adjust");
        assert_eq!(located(|r| r.params.settings.bad_words.clear(), |_| {}), "mask");
        assert_eq!(located(skips_top_k, |_| {}), "stage 2 (top_k)");
        assert_eq!(located(|_| {}, |outcome| outcome.tokens[0] += 1), "draw");
        assert_eq!(located(|_| {}, |outcome| outcome.status = Status::Stop), "stop");
    }
}
