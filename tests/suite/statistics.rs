//! The draws have the right law. The CPU sampler makes them; `verify` shows that all agree with it.
//!
//! `TOKDRAW_DRAWS` sets the size of the run. A right sampler fails a test about once in a million.

use tokdraw::*;
use tokdraw_testkit::random::Random;

const LONG_RUN: u64 = 100_000_000;
const BATCH: usize = 250;

fn draws() -> u64 {
    std::env::var("TOKDRAW_DRAWS").map_or(1_500_000, |text| text.parse().unwrap())
}

/// Chi-square on cells of (count, probability), with the Wilson-Hilferty limit.
pub fn fits(cells: &[(u64, f64)]) -> bool {
    let total = cells.iter().map(|cell| cell.0).sum::<u64>() as f64;
    let chi_square: f64 =
        cells.iter().map(|&(count, p)| (count as f64 - p * total).powi(2) / (p * total)).sum();
    let freedom = (cells.len() - 1).max(1) as f64;
    chi_square
        <= freedom * (1.0 - 2.0 / (9.0 * freedom) + 4.75 * (2.0 / (9.0 * freedom)).sqrt()).powi(3)
}

/// Calls `seen` with each step's tokens, which come from consecutive seeds.
fn sample(probabilities: &[f64], params: &Params, count: u64, mut seen: impl FnMut(&[u32])) {
    let row = Vec::from_iter(probabilities.iter().map(|p| p.ln() as f32));
    let (mut left, mut seeds) = (count.div_ceil(BATCH as u64), 0..);
    while left > 0 {
        let mut sampler =
            CpuSampler::new(Config::new(row.len() as u32).max_sequences(BATCH as u32)).unwrap();
        let batch = Vec::from_iter(
            seeds
                .by_ref()
                .take(BATCH)
                .map(|seed| sampler.add(params.clone().seed(seed), &[]).unwrap()),
        );
        for _ in 0..left.min(50_000) {
            let outcomes = sampler.step(HostLogits::f32(&row).rows(&[0; BATCH]), &batch).unwrap();
            seen(&Vec::from_iter(outcomes.iter().map(|outcome| outcome.tokens[0])));
            left -= 1;
        }
    }
}

/// Counts each token for the sampler, and for one that turns one in `bias` draws of any other into token 0.
fn tally(probabilities: &[f64], count: u64, bias: u32) -> [Vec<(u64, f64)>; 2] {
    let mut cells = [(); 2].map(|()| Vec::from_iter(probabilities.iter().map(|&p| (0, p))));
    let mut random = Random::new(0, 0);
    sample(probabilities, &Params::new(), count, |tokens| {
        for &token in tokens {
            let biased = if token != 0 && random.one_in(bias) { 0 } else { token };
            cells[0][token as usize].0 += 1;
            cells[1][biased as usize].0 += 1;
        }
    });
    cells
}

fn merged(cells: &[(u64, f64)]) -> (u64, f64) {
    cells.iter().fold((0, 0.0), |sum, cell| (sum.0 + cell.0, sum.1 + cell.1))
}

#[test]
fn draws_fit_the_softmax_down_to_one_in_a_million_and_a_biased_sampler_s_do_not() {
    const RARE: usize = 4096;
    let mut probabilities =
        vec![0.1, 0.5, 0.2, 0.1, 0.05, 0.03, 0.01, 0.005, 0.005 - RARE as f64 * 1e-6];
    let head = probabilities.len();
    probabilities.extend([1e-6; RARE]);
    let [fair, biased] = tally(&probabilities, draws(), 100);
    let with_rare_merged =
        |cells: &[(u64, f64)]| fits(&[&cells[..head], &[merged(&cells[head..])]].concat());
    let rare_rate = |cells: &[(u64, f64)]| fits(&[merged(&cells[..head]), merged(&cells[head..])]);
    println!(
        "{} draws; tokens of probability 1e-6 came {} times",
        merged(&fair).0,
        merged(&fair[head..]).0
    );
    assert!(with_rare_merged(&fair) && rare_rate(&fair));
    assert!(!with_rare_merged(&biased));
    if draws() >= LONG_RUN {
        assert!(fits(&fair) && !fits(&biased) && !rare_rate(&biased));
    }
}

#[test]
fn a_tail_of_200_000_tokens_is_drawn_at_its_total_rate() {
    let probabilities = [vec![0.2], vec![0.8 / 200_000.0; 200_000]].concat();
    // The quick run has too few draws to show a bias of 1%.
    let [fair, biased] =
        tally(&probabilities, draws() / 250, if draws() < LONG_RUN { 12 } else { 100 });
    let by_part = |cells: &[(u64, f64)]| {
        fits(&Vec::from_iter([cells[0]].into_iter().chain(cells[1..].chunks(25_000).map(merged))))
    };
    println!("{} draws; the tail of mass 0.8 came {} times", merged(&fair).0, merged(&fair[1..]).0);
    assert_eq!([by_part(&fair), by_part(&biased)], [true, false]);
}

#[test]
fn draws_are_independent_across_positions_and_neighbouring_seeds() {
    let mut tables = [[(0, 1.0 / 16.0); 16]; 4];
    let (mut earlier, mut random) = (Vec::<u32>::new(), Random::new(0, 0));
    sample(&[0.25; 4], &Params::new(), draws().min(LONG_RUN / 5), |tokens| {
        let mut count = |table: usize, a: u32, b: u32| tables[table][(4 * a + b) as usize].0 += 1;
        tokens.chunks(2).for_each(|pair| count(0, pair[0], pair[1]));
        if earlier.is_empty() {
            return earlier.extend(tokens);
        }
        earlier.iter().zip(tokens).for_each(|(&a, &b)| count(1, a, b));
        earlier[1..].iter().zip(tokens).for_each(|(&a, &b)| count(2, a, b));
        earlier
            .drain(..)
            .zip(tokens)
            .for_each(|(a, &b)| count(3, a, if random.one_in(100) { a } else { b }));
    });
    assert_eq!(
        tables.map(|table| fits(&table)),
        [true, true, true, false],
        "the last repeats 1% of its tokens"
    );
}

/// Noise is made block by block, so ids that share a block must not show it.
#[test]
fn neighbouring_ids_have_independent_noise() {
    let ids = [0, 1, 2, 31, 32, 64, 65];
    let weights = [0.3, 0.02, 0.13, 0.05, 0.25, 0.2, 0.05];
    let mut probabilities = [0.0; 66];
    ids.iter().zip(weights).for_each(|(&id, weight)| probabilities[id] = weight);
    let [fair, biased] = tally(&probabilities, draws().min(LONG_RUN / 5), 100);
    assert_eq!([fair, biased].map(|cells| fits(&ids.map(|id| cells[id]))), [true, false]);
}
