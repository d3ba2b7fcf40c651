//! Every size around the edge of a tile, and every count around the capacity of a list, in each type
//! of logits, aligned and not. The sizes come from the kernels' own text.

use tokdraw::*;
use tokdraw_testkit::block_on;
use tokdraw_testkit::context::Context;
use tokdraw_testkit::random::Random;
use tokdraw_testkit::rounded;
use tokdraw_testkit::run::run;
use tokdraw_testkit::{Request, shaders};

use crate::gpu::support::run_at_offset;

/// A constant of the kernels.
fn size(name: &str) -> u32 {
    let (start, sources) = (format!("const {name} = "), shaders());
    let line = sources
        .iter()
        .flat_map(|(_, text)| text.lines())
        .find_map(|line| line.strip_prefix(&start));
    line.unwrap_or_else(|| panic!("no kernel has {name}")).trim_end_matches("u;").parse().unwrap()
}

fn around(edge: u32, reach: u32) -> std::ops::RangeInclusive<u32> {
    edge.saturating_sub(reach).max(1)..=edge + reach
}

/// One row and what to ask of it. The padding after the row would win if it were read.
struct Case {
    logits: Vec<f32>,
    params: Params,
    generated: Vec<u32>,
    propose: Option<u32>,
}

impl Case {
    fn new(logits: &[f32], params: Params) -> Self {
        Self { logits: logits.to_vec(), params, generated: Vec::new(), propose: None }
    }

    /// Its row is padded to this width.
    fn request(&self, dtype: Dtype, width: u32, seed: u64) -> Request {
        let vocab = self.logits.len() as u32;
        let padded = [&self.logits[..], &vec![6e4; (width - vocab) as usize]].concat();
        let request = Request::new(rounded(dtype, width, &padded), self.params.clone().seed(seed));
        Request { vocab, generated: self.generated.clone(), propose: self.propose, ..request }
    }
}

/// Each group has steps of its own, since the rows of a step share kernels where they can.
fn check(groups: &[Vec<Case>]) {
    for dtype in [Dtype::F32, Dtype::F16, Dtype::Bf16] {
        for (is_aligned, cases) in groups.iter().flat_map(|cases| [(true, cases), (false, cases)]) {
            let request = |(seed, case): (u64, &Case)| {
                let vocab = case.logits.len() as u32;
                let width = if is_aligned { vocab.next_multiple_of(8) } else { vocab | 1 };
                case.request(dtype, width, seed)
            };
            let requests = Vec::from_iter((0..).zip(cases).map(request));
            let replies = run_at_offset(&requests, if is_aligned { 16 } else { dtype.size() });
            for reply in replies {
                assert_eq!(reply.proposals.map_or(reply.tokens.len(), |rows| rows.len()), 1);
            }
        }
    }
}

/// Logits from -4 to 0, but for the tokens that `lift` raises.
fn noisy(vocab: u32, lift: impl Fn(u32) -> f32) -> Vec<f32> {
    let mut random = Random::new(vocab.into(), 0);
    (0..vocab).map(|token| random.between(-4.0, 0.0) + lift(token)).collect()
}

fn listing(params: Params) -> Params {
    params.logprobs(3, LogprobsMode::Processed)
}

/// Top-h lists its candidates with a kernel of its own if a stage before it has cut the row.
fn cut_then_listed() -> Params {
    listing(Params::new().chain([Stage::TopP(0.999), Stage::TopH(0.9)]))
}

/// The last tokens decide each of these.
fn cases_for(vocab: u32) -> [Vec<Case>; 3] {
    let row = noisy(vocab, |token| if token + 3 >= vocab { 14.0 } else { 0.0 });
    let case = |params| Case::new(&row, params);
    let penalised = case(Params::new().presence_penalty(0.5).top_p(0.9));
    [
        vec![
            case(Params::greedy()),
            case(Params::new().top_p(0.7)),
            case(listing(Params::new().top_p(0.2))),
            Case { propose: Some(4), ..case(Params::new()) },
        ],
        vec![Case { generated: vec![vocab - 1], ..case(Params::new().presence_penalty(0.5)) }],
        vec![
            Case { generated: vec![vocab - 1], ..penalised },
            case(listing(Params::new().top_k(5))),
            case(Params::new().logprobs(200, LogprobsMode::Raw)),
            case(cut_then_listed()),
        ],
    ]
}

fn check_vocabularies(sizes: impl Iterator<Item = u32>) {
    sizes.for_each(|vocab| check(&cases_for(vocab)));
}

#[test]
fn the_cases_for_a_vocabulary_reach_every_kernel_that_reads_logits() {
    use tokdraw::internals::gpu::{compiled_names, kernel_names};
    let (context, vocab) = (block_on(Context::open()).unwrap(), size("TILE"));
    for cases in cases_for(vocab) {
        let requests = Vec::from_iter(cases.iter().map(|case| case.request(Dtype::F32, vocab, 0)));
        block_on(run(&context, &requests, 0, &drop)).unwrap();
    }
    let compiled = compiled_names(&context.sampler(Config::new(1)).unwrap());
    let wanted = kernel_names()
        .into_iter()
        .filter(|name| name.contains("f32") && !name.contains("unaligned"));
    assert_eq!(Vec::from_iter(wanted.filter(|name| !compiled.contains(name))), [""; 0]);
}

#[test]
fn every_vocabulary_up_to_two_blocks() {
    check_vocabularies(1..=2 * size("BLOCK") + 1);
}

#[test]
fn every_vocabulary_within_a_block_of_a_tile_s_edge() {
    check_vocabularies(around(size("TILE"), size("BLOCK") + 1));
}

#[test]
fn vocabularies_at_the_edges_of_a_batch_of_blocks_and_of_a_span() {
    let edges = [size("OPEN_BLOCKS") * size("BLOCK"), size("SPAN_TILES") * size("TILE")];
    check_vocabularies(edges.into_iter().flat_map(|edge| around(edge, 1)));
}

#[test]
fn every_k_around_each_kernel_s_largest() {
    let row = noisy(9000, |_| 0.0);
    let top = |k| Case::new(&row, Params::new().top_k(k).logprobs(k, LogprobsMode::Processed));
    let (short, gathered) = (size("SHORT_K"), 2048);
    let larger = [around(short + 3, 2), around(size("THREADS"), 2), around(gathered, 2)];
    check(&[
        (short - 4..=short).map(top).collect(),
        larger.into_iter().flatten().map(top).collect(),
    ]);
}

/// Ties put just so many tokens on a list, whether they crowd together or have a block each.
#[test]
fn every_count_of_ties_around_each_list_s_capacity() {
    let (block, mut groups) = (size("BLOCK"), Vec::new());
    let tied = |count: u32, gap: u32| {
        let is_tied = |token: u32| token.is_multiple_of(gap) && token / gap < count;
        Vec::from_iter((0..count * gap + 40).map(|token| if is_tied(token) { 1.0 } else { -30.0 }))
    };
    for (capacity, params) in [
        ("SHORTLIST", listing(Params::new().top_k(100))),
        ("THREADS", listing(Params::new().top_k(200))),
        ("MOST_BORDERLINE", listing(Params::new().top_k(200))),
        ("OPEN_BLOCKS", listing(Params::new().top_k(1000))),
        ("OPEN_BLOCKS", cut_then_listed()),
        ("OPEN_BLOCKS", Params::new().top_p(0.99)),
        ("OPEN_BLOCKS", listing(Params::new().top_p(0.99))),
    ] {
        let counts = around(size(capacity), 2).flat_map(|count| [(count, 1), (count, block)]);
        groups.push(
            counts.map(|(count, gap)| Case::new(&tied(count, gap), params.clone())).collect(),
        );
    }
    check(&groups);
}

#[test]
fn every_count_of_tokens_around_the_lists_of_top_h_and_of_proposals() {
    let row = |vocab| noisy(vocab, |_| 0.0);
    let listed = around(100, 2).map(|vocab| Case::new(&row(vocab), cut_then_listed()));
    let proposing =
        |vocab| Case { propose: Some(limits::PROPOSALS), ..Case::new(&row(vocab), Params::new()) };
    let sizes = around(limits::PROPOSALS, 1).chain(around(size("THREADS"), 2));
    check(&[listed.collect(), sizes.map(proposing).collect()]);
}

/// At this temperature floats rule out no token, so for most seeds the draw queues the whole row.
#[test]
fn every_count_of_contenders_around_the_draw_s_queue() {
    let hot = Params::new().chain([Stage::Temperature(3e38), Stage::Temperature(3e38)]);
    let sizes = [1, 2].into_iter().flat_map(|times| around(times * size("QUEUE"), 3));
    let sizes = sizes.flat_map(|vocab| [vocab; 16]);
    check(&[sizes.map(|vocab| Case::new(&noisy(vocab, |_| 0.0), hot.clone())).collect()]);
}

#[test]
fn every_count_of_adjusted_tokens_around_a_page_and_a_workgroup() {
    let row = noisy(3000, |token| token as f32 / 300.0);
    let params =
        listing(Params::new().top_k(20).presence_penalty(-9.0).dry(Dry::new(0.5).allowed(1)));
    let counts =
        [1, size("PAGE"), size("REPEAT_SHIFTS")].into_iter().flat_map(|edge| around(edge, 4));
    // The last token repeats the first, which only the widest shift sees.
    let case = |count: u32| Case {
        generated: (0..count).chain([0]).collect(),
        ..Case::new(&row, params.clone())
    };
    check(&[counts.map(case).collect()]);
}
