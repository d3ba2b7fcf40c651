//! The one read of a row: the highest visible key of each block.

use super::field::{LEN, block_keys};
use super::vectorized;
use crate::host::logits::Bits;
use crate::math::key::{KEY_MASKED, Key, is_bad, key_of, widen_f16};

/// Blocks checked for bad logits at once. They stay in the first-level cache for the second loop.
const RUN: usize = 32;

/// Fills `maxima`, and returns the lowest index of a NaN or +inf.
pub(super) fn scan(logits: Bits, visible: &[u32], maxima: &mut [Key]) -> Option<u32> {
    let mut bad_index = None;
    vectorized(
        #[inline(always)]
        || {
            for (run, maxima) in maxima.chunks_mut(RUN).enumerate() {
                let (first, start) = (run * RUN, run * RUN * LEN);
                let part = logits.slice(start, (RUN * LEN).min(logits.len() - start));
                let words = visible.get(first..).unwrap_or_default();
                let clean = match part {
                    Bits::F32(bits) => scan_f32(bits, 0x7f80_0000, words, maxima),
                    Bits::F16(bits) => scan_half(bits, 0x7c00, words, maxima),
                    Bits::Bf16(bits) => scan_half(bits, 0x7f80, words, maxima),
                };
                let done = if clean { part.len() / LEN } else { 0 };
                to_keys(part, &mut maxima[..done]);
                for (block, maximum) in maxima.iter_mut().enumerate().skip(done) {
                    *maximum =
                        block_keys(part, words, block).into_iter().fold(KEY_MASKED, Key::max);
                }
                if !clean && bad_index.is_none() {
                    let offset = (0..part.len()).position(|index| is_bad(part.get(index)));
                    bad_index = offset.map(|offset| (start + offset) as u32);
                }
            }
        },
    );
    bad_index
}

#[inline(always)]
fn to_keys(format: Bits, maxima: &mut [u32]) {
    match format {
        Bits::F32(_) => maxima.iter_mut().for_each(|bits| *bits = key_of(*bits)),
        Bits::F16(_) => maxima.iter_mut().for_each(|bits| *bits = key_of(widen_f16(*bits as u16))),
        Bits::Bf16(_) => maxima.iter_mut().for_each(|bits| *bits = key_of(*bits << 16)),
    }
}

/// Defines a scan in a format's own width, so that halves fill twice the lanes.
macro_rules! scan_in {
    ($name:ident, $unsigned:ty, $signed:ty) => {
        /// Writes the bits of each whole block's maximum, unless a logit is NaN or +inf.
        #[inline(always)]
        fn $name(
            bits: &[$unsigned],
            infinity: $unsigned,
            visible: &[u32],
            maxima: &mut [u32],
        ) -> bool {
            // Flipping a negative's magnitude makes signed order numeric order, and undoes itself.
            let flip = |x: $signed| x ^ ((x >> (<$signed>::BITS - 1)) & <$signed>::MAX);
            let masked = infinity | !(<$unsigned>::MAX >> 1);
            let highest = bits.iter().fold(0, |a: $signed, &b| a.max(b as $signed));
            let lowest = bits.iter().fold(0, |a: $unsigned, &b| a.max(b));
            if highest >= infinity as $signed || lowest > masked {
                return false;
            }
            for (index, (block, maximum)) in
                bits.as_chunks::<LEN>().0.iter().zip(maxima).enumerate()
            {
                let mut best = flip(masked as $signed);
                match visible.get(index) {
                    None | Some(&u32::MAX) => {
                        block.iter().for_each(|&x| best = best.max(flip(x as $signed)))
                    }
                    Some(0) => {}
                    Some(word) => {
                        for (lane, &x) in block.iter().enumerate() {
                            let x = if word & (1 << lane) == 0 { masked } else { x };
                            best = best.max(flip(x as $signed));
                        }
                    }
                }
                *maximum = (flip(best) as $unsigned).into();
            }
            true
        }
    };
}

scan_in!(scan_f32, u32, i32);
scan_in!(scan_half, u16, i16);
