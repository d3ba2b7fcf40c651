//! Each stage as a bound or a quickselect, with no sort.

use core::cmp::Reverse;

use super::kept::Kept;
use super::nucleus::Nucleus;
use crate::host::engine::Row;

use crate::math::fixed::weight;
use crate::math::key::{Key, Place, key_at, token_at};
use crate::math::real::Real;
use crate::math::rules::{self, Spread, Sums};
use crate::params::Stage;
use crate::params::stage::{active_stages, deferrable_top_p};

/// Runs the chain and `exclude`. Unless the result `is_listed`, it may leave a top-p to the draw.
pub(super) fn run<'a>(kept: &mut Kept<'a>, row: &Row, is_listed: bool) -> Option<Nucleus<'a>> {
    let chain = &row.settings.chain;
    let deferred = deferrable_top_p(chain).filter(|_| !is_listed && row.exclude.is_none());
    let mut nucleus = None;
    for (index, (stage, coin)) in active_stages(chain).enumerate() {
        match stage {
            _ if kept.field.is_none() && kept.list.len() == 1 => {}
            Stage::TopP(p) if deferred == Some(index) => nucleus = Some(Nucleus::new(kept, p)),
            _ => apply(kept, stage, coin, row),
        }
    }
    if row.exclude.is_some() && kept.listed().len() > 1 {
        kept.retain(|place| Some(token_at(place)) != row.exclude);
    }
    nucleus
}

fn apply(kept: &mut Kept, stage: Stage, coin: u32, row: &Row) {
    match stage {
        Stage::Temperature(factor) => heat(kept, Real::from_f32(factor)),
        Stage::TopK(k) => kept.keep_first(k as usize),
        Stage::TopP(p) => {
            let last = reaching_share(kept, p, Reverse);
            kept.cut(last);
        }
        Stage::MinP(p) => keep_in_reach(kept, rules::surprise_of(p)),
        Stage::TypicalP(p) => {
            let (scale, centre) = (kept.scale(), sums(kept).typical_distance());
            let offset = |place| scale.distance(key_at(place)).abs_diff(centre);
            let radius = offset(reaching_share(kept, p, offset));
            kept.retain(|place| offset(place) <= radius);
        }
        Stage::TopNSigma(n) => {
            let lowest = sigma_cut(kept, n);
            kept.cut(floor_of(lowest));
        }
        Stage::Epsilon(e) => keep_in_reach(kept, rules::probability_reach(e, kept.mass())),
        Stage::Eta(e) => {
            let reach = rules::eta_reach(e, sums(kept));
            keep_in_reach(kept, reach);
        }
        Stage::Xtc { probability, threshold } if rules::coin(row.noise(), coin, probability) => {
            let reach = rules::probability_reach(threshold, kept.mass());
            let floor = floor_of(kept.scale().key_in_reach(reach));
            if let Some(&last) = kept.listed().iter().filter(|&&place| place >= floor).min() {
                kept.retain(|place| place <= last);
            }
        }
        Stage::Xtc { .. } => {}
        Stage::DynamicTemperature { temperature, range, exponent } => {
            if let count @ 2.. = kept.listed().len() as u32 {
                let factor =
                    rules::dynamic_factor([temperature, range, exponent], sums(kept), count);
                heat(kept, factor);
            }
        }
        Stage::Mirostat { .. } => {
            keep_in_reach(kept, Real::from_key(row.mu()) - rules::log_total(kept.mass()));
        }
    }
}

fn floor_of(key: Key) -> Place {
    u64::from(key) << 32
}

fn heat(kept: &mut Kept, factor: Real) {
    match kept.temperature * factor {
        product if rules::is_greedy(product) => kept.keep_first(1),
        product => kept.temperature = product,
    }
}

fn keep_in_reach(kept: &mut Kept, reach: Real) {
    kept.cut(floor_of(kept.scale().key_in_reach(reach)));
}

fn sums(kept: &mut Kept) -> Sums {
    let scale = kept.scale();
    kept.listed()
        .iter()
        .map(|&place| scale.distance(key_at(place)))
        .fold(Sums::default(), Sums::with)
}

/// The token at which, in this order, a share of the mass is reached. Halves the list each round.
fn reaching_share<K: Ord>(kept: &mut Kept, share: f32, order: impl Fn(Place) -> K) -> Place {
    let scale = kept.scale();
    let mut needed = rules::mass_share(share, kept.mass());
    let mut rest = kept.listed().as_mut_slice();
    while rest.len() > 1 {
        let middle = rest.len() / 2;
        rest.select_nth_unstable_by_key(middle, |&place| order(place));
        let (front, back) = rest.split_at_mut(middle);
        let mass: u64 = front.iter().map(|&place| weight(scale.distance(key_at(place)))).sum();
        (rest, needed) = if mass >= needed { (front, needed) } else { (back, needed - mass) };
    }
    rest[0]
}

fn sigma_cut(kept: &mut Kept, n: f32) -> Key {
    let first = key_at(kept.first);
    let floor = rules::sigma_floor(first);
    let counted = kept.listed().iter().map(|&place| key_at(place)).filter(|&key| key >= floor);
    let spread = Spread::new(first, counted.clone().min().unwrap_or(first));
    let count = counted.clone().count() as u32;
    let mean = Spread::mean(counted.clone().map(|key| u64::from(spread.offset(key))).sum(), count);
    spread.cut(n, counted.map(|key| spread.square(key, mean)).sum(), count)
}
