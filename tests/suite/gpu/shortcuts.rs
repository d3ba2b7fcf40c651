//! Rows made to defeat each shortcut that the kernels take. Each test also shows that the slow path ran.

use tokdraw::*;
use tokdraw_testkit::block_on;
use tokdraw_testkit::context::Context;
use tokdraw_testkit::random::Random;
use tokdraw_testkit::rounded;
use tokdraw_testkit::run::run;
use tokdraw_testkit::{Matrix, Request};

use super::kernels::plant;
use super::support::*;

const WIDE_VOCAB: u32 = 50_000;

fn row(mut logit: impl FnMut(u32, f32) -> f32) -> Matrix {
    let mut random = Random::new(0, 0);
    let logits = (0..WIDE_VOCAB).map(|token| logit(token, random.between(0.0, 1.0)));
    rounded(Dtype::F32, WIDE_VOCAB, &Vec::from_iter(logits))
}

/// Runs each set of parameters on each row, for a few steps.
fn check(rows: &[Matrix], settings: &[Params]) -> Vec<Request> {
    let requests = Vec::from_iter(rows.iter().flat_map(|row| {
        let request = |params: &Params| Request::new(row.clone(), params.clone().seed(5));
        settings.iter().map(move |params| Request { steps: 3, ..request(params) })
    }));
    // Alone too, since a small top-k joins the kernel of a larger one in its batch.
    for batch in requests.chunks(1).chain([&requests[..]]) {
        assert!(run_everywhere(batch).iter().all(|reply| reply.tokens.len() == 3));
    }
    requests
}

/// Shows that some of the requests reach a line of a kernel with a condition true. A
/// copy of the kernel sets the flag for a non-finite logit there.
fn assert_some_reach(requests: &[Request], kernel: &str, line: &str, condition: &str) {
    let is_finite =
        |request: &&Request| request.logits.values(0).all(|logit| logit < f32::INFINITY);
    let requests = Vec::from_iter(requests.iter().filter(is_finite).cloned());
    let (context, flag) = (block_on(Context::open()).unwrap(), Status::NON_FINITE_BIT);
    let marked = format!("kept.reading.y |= select(0u, {flag}u, {condition});\n{line}");
    plant(&context.sampler(Config::new(1)).unwrap(), kernel, line, &marked);
    let is_marked =
        |alone: &[Request]| block_on(run(&context, alone, 0, &drop)).unwrap()[0].non_finite;
    assert!(requests.chunks(1).any(is_marked), "none reaches {condition} in {kernel}");
}

#[test]
fn a_large_top_k_does_not_trust_its_guess() {
    let is_sparse = |token: u32| (token / 32).is_multiple_of(8);
    let rows = [
        row(|token, noise| noise + if is_sparse(token) { 1.0 } else { 0.0 }),
        row(|token, noise| if is_sparse(token) { noise } else { f32::NEG_INFINITY }),
        row(|token, noise| if token == 77 { 1e30 } else { noise - 0.5 }),
        row(|token, noise| if token % 32 == 0 { 1e-40 * noise } else { -1e38 * noise }),
        row(|token, _| token as f32 / 1e4),
        row(|_, noise| (3.0 * noise).floor()),
        row(|_, _| 0.0),
    ];
    let top = |k| Params::new().top_k(k);
    let requests = check(
        &rows,
        &[top(300), top(1000).top_p(0.9), top(1000).logprobs(20, LogprobsMode::Processed)],
    );
    assert_some_reach(&requests, "gather f32 aligned", "search = narrowed;", "true");
}

#[test]
fn a_row_is_weighed_exactly_at_any_scale() {
    let rows = [
        row(|_, noise| 20.0 * noise - 10.0),
        row(|_, noise| 20.0 * noise - 90.0),
        row(|_, noise| 3e38 * (2.0 * noise - 1.0)),
        row(|_, noise| 1e-38 * (2.0 * noise - 1.0)),
        row(|_, noise| 1e7 + 16.0 * noise),
        row(|token, noise| if token % 999 == 0 { f32::NAN } else { 8.0 * noise }),
    ];
    let settings = [2e-5, 1.0, 1e12, 3e38].map(|temperature| {
        let params = Params::new().chain([Stage::Temperature(temperature), Stage::TopP(0.5)]);
        [params.clone(), params.logprobs(2, LogprobsMode::Raw)]
    });
    let requests = check(&rows, settings.as_flattened());
    let is_exact = "weighing.weight_scale.margin_bits == 0u";
    assert_some_reach(&requests, "draw f32 aligned", "nucleus = try_nucleus(", is_exact);
}

#[test]
fn typical_p_tells_equal_logits_from_nearly_equal_ones() {
    // Levels that are far apart, each split in four by this much.
    let rows = [0.0, 1e-6, 1e-4, 3e-3]
        .map(|split| row(|token, noise| (20.0 * noise).floor() / 4.0 + split * (token % 4) as f32));
    let chains = [0.1, 0.5, 0.95].map(|p| {
        [vec![Stage::TypicalP(p)], vec![Stage::TypicalP(0.99), Stage::TypicalP(p)]]
            .map(|chain| Params::new().chain(chain).logprobs(0, LogprobsMode::Processed))
    });
    let requests = check(&rows, chains.as_flattened());
    // The search ended on a range of many gaps, because all its tokens have the same one.
    let ends_on_ties = "(task.job == SELECT_NEAREST) & (search.high.y - search.low.y > 1u)";
    assert_some_reach(&requests, "select f32", "var last = search.low;", ends_on_ties);
}

#[test]
fn raw_reports_list_more_or_fewer_tokens_than_a_top_k_keeps() {
    let rows = [
        row(|_, noise| 9.0 * noise),
        row(|_, noise| (4.0 * noise).floor()),
        row(|token, noise| if token % 20_000 == 7 { noise } else { f32::NEG_INFINITY }),
    ];
    let report = |k, top| Params::new().top_k(k).top_p(0.4).logprobs(top, LogprobsMode::Raw);
    let requests = check(
        &rows,
        &[report(2, 0), report(19, 20), report(20, 20), report(50, 20), report(1000, 20)],
    );
    assert_some_reach(&requests, "top_k f32 aligned", "sort_first(min(", "count > 256u");
}

#[test]
fn rows_that_are_mostly_nan_or_wholly_masked_come_to_an_end() {
    let mostly =
        |other: f32| row(move |token, noise| if token % 2000 == 9 { -noise } else { other });
    let settings = [
        Params::new().top_k(50),
        Params::new().top_k(500).top_p(0.9),
        Params::new().top_p(0.9),
        Params::new().chain([Stage::TypicalP(0.9), Stage::TopP(0.1), Stage::TopK(3)]),
    ];
    check(&[mostly(f32::NAN), mostly(-f32::NAN), mostly(f32::NEG_INFINITY)], &settings);
    // Only the scan's slow path sets the flag.
    let masked = settings.map(|params| Request::new(row(|_, _| f32::NAN), params.seed(5)));
    assert!(
        run_everywhere(&masked)
            .iter()
            .all(|reply| reply.status == Status::AllMasked && reply.non_finite)
    );
}
