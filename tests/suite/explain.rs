//! Explaining a draw.

use tokdraw::*;
use tokdraw_testkit::random::Random;

use crate::gpu::support::{any_params, config, real_logits};

#[test]
fn each_effect_is_told_with_what_it_kept_and_removed() {
    let row = [0.4f32, 0.3, 0.15, 0.1, 0.05].map(f32::ln);
    let mut sampler = ReferenceSampler::new(Config::new(5)).unwrap();
    let sequence =
        sampler.add(Params::new().top_k(3).top_p(0.7).bad_words([[0]]).seed(1), &[]).unwrap();
    let told = sampler.explain(HostLogits::f32(&row), sequence, &[3]).unwrap();
    let removers = [0, 1, 2, 3, 4].map(|token| told.removed_by(token).map(|effect| effect.name));
    assert_eq!(removers, [Some("bad_words"), None, None, Some("top_p"), Some("top_k")]);
    let cuts = &told.effects[told.effects.len() - 3..];
    for (effect, (kept, mass)) in cuts.iter().zip([(4, 0.6), (3, 0.55 / 0.6), (2, 0.45 / 0.55)]) {
        assert!(effect.kept == kept && (effect.mass - mass).abs() < 1e-5, "{effect:?}");
    }
    assert_eq!((cuts[1].watched[0].rank, cuts[2].watched[0].rank), (Some(3), None));
}

#[test]
fn an_explanation_ends_in_the_step_s_own_draw_and_changes_nothing() {
    let logits = real_logits(1);
    for seed in 0..150 {
        let mut sampler = ReferenceSampler::new(config()).unwrap();
        let params = any_params(&mut Random::new(seed, 0), &[27, 28, 29]);
        let draw = Draw::new(sampler.add(params, &[27, 28, 27]).unwrap()).distribution();
        let told = sampler.explain(HostLogits::f32(&logits), draw, &[]).unwrap();
        let drawn = &sampler.step(HostLogits::f32(&logits), &[draw]).unwrap()[0];
        assert_eq!(&told.outcome, drawn);
        if let Some(kept) = drawn.distributions.first() {
            let last = told.effects.last().unwrap();
            assert!(
                last.kept as usize == kept.len() && kept.starts_with(&last.leaders),
                "seed {seed}"
            );
        }
    }
}
