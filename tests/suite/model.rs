//! The samplers against real arithmetic: an f64 model that shares no code with them.

use tokdraw::*;
use tokdraw_testkit::rounded;
use tokdraw_testkit::{Request, real_rows};

use crate::gpu::support::run_everywhere;
use crate::statistics::fits;

/// Ids in rank order, with their log-probabilities.
fn softmax(row: &[f32], ids: impl IntoIterator<Item = u32>, temperature: f32) -> Vec<(u32, f64)> {
    let mut ids = Vec::from_iter(ids);
    ids.sort_by(|&a, &b| row[b as usize].total_cmp(&row[a as usize]).then(a.cmp(&b)));
    let scaled = |id: u32| {
        (f64::from(row[id as usize]) - f64::from(row[ids[0] as usize])) / f64::from(temperature)
    };
    let total = ids.iter().map(|&id| scaled(id).exp()).sum::<f64>().ln();
    ids.iter().map(|&id| (id, scaled(id) - total)).collect()
}

fn request(row: &[f32], params: Params, steps: u32) -> Request {
    Request {
        steps,
        distribution: true,
        ..Request::new(rounded(Dtype::F32, row.len() as u32, row), params)
    }
}

#[test]
fn mirostat_s_mu_follows_the_model_over_hundreds_of_steps() {
    let (tau, eta, row) = (4.0f32, 0.15f32, real_rows::shaped(6, 2000, 0));
    let params = Params::new()
        .stage(Stage::Mirostat { tau, eta, mu: None })
        .logprobs(2000, LogprobsMode::Processed);
    let reply = run_everywhere(&[request(&row, params.seed(5), 500)]).remove(0);
    let all = softmax(&row, 0..2000, 1.0);
    let (mut mu, mut sizes) = (2.0 * f64::from(tau), std::collections::BTreeSet::new());
    for (token, entry) in reply.tokens.iter().zip(reply.logprobs.unwrap()) {
        let within =
            |mu: f64| all.iter().filter(|(_, logprob)| -logprob / 2f64.ln() <= mu).count().max(1);
        assert!((within(mu - 1e-4)..=within(mu + 1e-4)).contains(&entry.top.len()));
        let kept = softmax(&row, all[..entry.top.len()].iter().map(|pair| pair.0), 1.0);
        let surprise = -kept.iter().find(|pair| pair.0 == *token).unwrap().1 / 2f64.ln();
        mu -= f64::from(eta) * (surprise - f64::from(tau));
        sizes.insert(kept.len());
    }
    assert!((f64::from(reply.mu.unwrap()) - mu).abs() < 1e-4, "{:?} against {mu}", reply.mu);
    assert!(reply.tokens.len() == 500 && sizes.len() > 10);
}

#[test]
fn xtc_s_coins_fall_at_their_probabilities_and_independently() {
    let row = [0.4f32, 0.3, 0.2, 0.1].map(f32::ln);
    for (first, second) in [(0.1f32, 0.0f32), (0.5, 0.5), (0.9, 0.25)] {
        // Alone, the first stage keeps 3 tokens and the second 2; after the first, the second keeps 1.
        let chain = [
            Stage::Xtc { probability: first, threshold: 0.25 },
            Stage::Xtc { probability: second, threshold: 0.15 },
        ];
        let reply = run_everywhere(&[request(
            &row,
            Params::new().chain(chain).logprobs(4, LogprobsMode::Processed).seed(9),
            1500,
        )]);
        let count = |size| {
            reply[0].logprobs.iter().flatten().filter(|entry| entry.top.len() == size).count()
                as u64
        };
        let (a, b) = (f64::from(first), f64::from(second));
        let cells = [
            (count(4), (1.0 - a) * (1.0 - b)),
            (count(3), a * (1.0 - b)),
            (count(2), (1.0 - a) * b),
            (count(1), a * b),
        ];
        assert!(
            fits(&Vec::from_iter(cells.into_iter().filter(|&cell| cell != (0, 0.0)))),
            "{cells:?}"
        );
    }
}

/// Prints what it measures, for the docs.
#[test]
fn the_largest_errors_are_within_the_contract() {
    let [mut logprob, mut mass, mut threshold, mut entropy] = [0f64; 4];
    for (index, temperature) in (0..8).flat_map(|index| [0.3f32, 1.0, 2.5].map(|t| (index, t))) {
        let row = real_rows::row(index);
        let (all, heated) =
            (softmax(row, 0..row.len() as u32, temperature), Stage::Temperature(temperature));
        let dynamic = Stage::DynamicTemperature { temperature: 1.0, range: 0.5, exponent: 1.0 };
        let chains = [
            vec![heated],
            vec![heated, Stage::TopP(0.95)],
            vec![heated, Stage::Epsilon(1e-5)],
            vec![heated, dynamic],
        ];
        let replies = run_everywhere(
            &chains.map(|chain| request(row, Params::new().chain(chain).seed(0), 1)),
        );
        let [whole, nucleus, likely, reheated] =
            [0, 1, 2, 3].map(|i| replies[i].distribution.as_ref().unwrap());

        for (got, &(id, want)) in whole.iter().zip(&all) {
            assert_eq!(got.token, id);
            logprob = logprob.max((f64::from(got.logprob) - want).abs() / want.abs().max(1.0));
        }
        // How far the parameter must move for each cut to be exact.
        let through = |count: usize| all[..count].iter().map(|pair| pair.1.exp()).sum::<f64>();
        mass = mass
            .max(f64::from(0.95f32) - through(nucleus.len()))
            .max(through(nucleus.len() - 1) - f64::from(0.95f32));
        let cut = f64::from(1e-5f32).ln();
        threshold = threshold
            .max(cut - all[likely.len() - 1].1)
            .max(all.get(likely.len()).map_or(0.0, |next| next.1 - cut));
        // The temperature that the stage chose shows the entropy that it saw.
        let last = all.len() - 1;
        let factor = (all[0].1 - all[last].1)
            / (f64::from(reheated[0].logprob) - f64::from(reheated[last].logprob));
        let exact: f64 = all.iter().map(|pair| -pair.1 * pair.1.exp()).sum();
        entropy = entropy.max(((factor - 0.5) * (all.len() as f64).ln() - exact).abs());
    }
    println!(
        "largest errors: log-probability {logprob:.1e}, mass {mass:.1e}, threshold {threshold:.1e}, entropy {entropy:.1e}"
    );
    assert!(logprob < 1e-5 && mass < 1e-5 && threshold < 1e-4 && entropy < 1e-5);
}
