//! A top-p cut that is not made. The draw asks only whether its winner is inside.

use alloc::vec::Vec;

use super::kept::Kept;
use super::scanned_row::ScannedRow;
use crate::math::distance::Scale;
use crate::math::key::Place;
use crate::math::sums::mass_share;

pub(super) struct Nucleus<'a> {
    share: f32,
    scale: Scale,
    /// The whole mass, or, while `unweighed` holds the row and its floor, at most that.
    mass: u64,
    unweighed: Option<(ScannedRow<'a>, Place)>,
}

impl<'a> Nucleus<'a> {
    /// The blocks' maxima hold most of a real row's mass, which settles most draws.
    pub fn new(kept: &Kept<'a>, share: f32) -> Self {
        let scale = kept.scale();
        let mass = kept
            .scanned
            .map_or_else(|| kept.mass(), |scanned| scanned.mass_of_maxima(kept.floor, scale));
        Self { share, scale, mass, unweighed: kept.scanned.map(|scanned| (scanned, kept.floor)) }
    }

    /// A token is inside if less than the share of the mass comes before it.
    pub fn holds(&mut self, kept: &Kept, token: Place) -> bool {
        let before = kept.mass_from(token + 1, self.scale);
        if before >= mass_share(self.share, self.mass)
            && let Some((scanned, floor)) = self.unweighed.take()
        {
            let whole = Kept { scanned: Some(scanned), list: &mut Vec::new(), floor, ..*kept };
            self.mass = whole.mass_from(floor, self.scale);
        }
        before < mass_share(self.share, self.mass)
    }
}
