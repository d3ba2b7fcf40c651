//! Each cut of a chain as a bound or a quickselect, with no sort.

use core::cmp::Reverse;

use super::kept::Kept;
use super::nucleus::Nucleus;
use crate::host::engine::Row;
use crate::math::distance::Scale;
use crate::math::fixed::weight;
use crate::math::key::{Key, Place, key_at, token_at};
use crate::math::real::Real;
use crate::stages::{Stage, active_stages, deferrable_top_p, kind};

/// Runs the chain and `exclude`. Unless the result `is_listed`, it may leave a top-p to the draw.
pub(super) fn run<'a>(kept: &mut Kept<'a>, row: &Row, is_listed: bool) -> Option<Nucleus<'a>> {
    let chain = &row.settings.chain;
    let deferred = deferrable_top_p(chain).filter(|_| !is_listed && row.exclude.is_none());
    let mut nucleus = None;
    for (index, (stage, coin)) in active_stages(chain).enumerate() {
        match stage {
            _ if kept.scanned.is_none() && kept.list.len() == 1 => {}
            Stage::TopP(p) if deferred == Some(index) => nucleus = Some(Nucleus::new(kept, p)),
            _ => row.apply(kept, stage, coin),
        }
    }
    if row.exclude.is_some() && kept.listed().len() > 1 {
        kept.retain(|place| Some(token_at(place)) != row.exclude);
    }
    nucleus
}

impl kind::Kept for Kept<'_> {
    fn first_key(&self) -> Key {
        key_at(self.first)
    }

    fn temperature(&mut self) -> &mut Real {
        &mut self.temperature
    }

    fn scale(&self) -> Scale {
        Kept::scale(self)
    }

    fn mass(&self) -> u64 {
        Kept::mass(self)
    }

    fn for_each_key(&mut self, visit: &mut dyn FnMut(Key)) {
        self.listed().iter().for_each(|&place| visit(key_at(place)));
    }

    fn keep_first(&mut self, count: u32) {
        Kept::keep_first(self, count as usize);
    }

    fn keep_from(&mut self, lowest: Key) {
        self.cut(floor_of(lowest));
    }

    fn keep_mass(&mut self, mass: u64) {
        let last = reaching_mass(self, mass, Reverse);
        self.cut(last);
    }

    fn keep_nearest(&mut self, centre: u32, mass: u64) {
        let scale = Kept::scale(self);
        let offset = |place| scale.distance(key_at(place)).abs_diff(centre);
        let radius = offset(reaching_mass(self, mass, offset));
        self.retain(|place| offset(place) <= radius);
    }

    fn drop_until_last_from(&mut self, lowest: Key) {
        let floor = floor_of(lowest);
        if let Some(&last) = self.listed().iter().filter(|&&place| place >= floor).min() {
            self.retain(|place| place <= last);
        }
    }
}

fn floor_of(key: Key) -> Place {
    u64::from(key) << 32
}

/// The token at which, in this order, a mass is reached. Halves the list each round.
fn reaching_mass<K: Ord>(kept: &mut Kept, mut needed: u64, order: impl Fn(Place) -> K) -> Place {
    let scale = kept.scale();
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
