//! The one read of a row: the highest visible key of each block.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i16x32, i32x16};

use super::scanned_row::{LEN, block_keys};
use super::simd_level;
use crate::host::logits::Bits;
use crate::math::key::{KEY_MASKED, Key, is_bad, key_of, widen_f16};

/// Blocks that are read again, carefully, if one of them holds a bad logit.
const RUN: usize = 32;

/// Fills `maxima`, and returns the lowest index of a NaN or +inf.
pub(super) fn scan(logits: Bits, visible: &[u32], maxima: &mut [Key]) -> Option<u32> {
    dispatch!(simd_level(), simd => scan_runs(simd, logits, visible, maxima))
}

#[inline(always)]
fn scan_runs(simd: impl Simd, logits: Bits, visible: &[u32], maxima: &mut [Key]) -> Option<u32> {
    let mut bad_index = None;
    for (run, maxima) in maxima.chunks_mut(RUN).enumerate() {
        let (first, start) = (run * RUN, run * RUN * LEN);
        let part = logits.slice(start, (RUN * LEN).min(logits.len() - start));
        let words = visible.get(first..).unwrap_or_default();
        let clean = match part {
            Bits::F32(bits) => scan_f32(simd, bits, 0x7f80_0000, words, maxima),
            Bits::F16(bits) => scan_half(simd, bits, 0x7c00, words, maxima),
            Bits::Bf16(bits) => scan_half(simd, bits, 0x7f80, words, maxima),
        };
        let done = if clean { part.len() / LEN } else { 0 };
        to_keys(part, &mut maxima[..done]);
        for (block, maximum) in maxima.iter_mut().enumerate().skip(done) {
            *maximum = block_keys(part, words, block).into_iter().fold(KEY_MASKED, Key::max);
        }
        if done < maxima.len() && bad_index.is_none() {
            let index = (done * LEN..part.len()).find(|&index| is_bad(part.get(index)));
            bad_index = index.map(|index| (start + index) as u32);
        }
    }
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

/// Asks for the block that lies a run ahead, so that its wait for memory overlaps this one's work.
#[inline(always)]
fn fetch_next_run<T>(block: &[T; LEN]) {
    let ahead = block.as_ptr().wrapping_add(RUN * LEN).cast::<i8>();
    (0..size_of_val(block)).step_by(64).for_each(|line| prefetch(ahead.wrapping_add(line)));
}

#[inline(always)]
fn prefetch(_line: *const i8) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    #[allow(unsafe_code, unused_unsafe)]
    // SAFETY: the target has SSE, and a prefetch of any address is only a hint.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(_line);
    }
}

/// Defines a scan in a format's own width, so that halves fill twice the lanes.
macro_rules! scan_in {
    ($name:ident, $unsigned:ty, $signed:ty, $vector:ident, $lanes:literal) => {
        /// Writes the bits of each whole block's maximum. Returns false if one holds NaN or +inf.
        #[inline(always)]
        fn $name<S: Simd>(
            simd: S,
            bits: &[$unsigned],
            infinity: $signed,
            visible: &[u32],
            maxima: &mut [u32],
        ) -> bool {
            // Flipping a negative's magnitude makes signed order numeric order, and undoes itself.
            const SIGN_SHIFT: u32 = <$signed>::BITS - 1;
            let flip = |x: $signed| x ^ ((x >> SIGN_SHIFT) & <$signed>::MAX);
            let masked = flip(infinity | <$signed>::MIN);
            let none = $vector::splat(simd, masked);
            let (mut highest, mut lowest) = (none, none);
            let blocks = bytemuck::cast_slice::<_, $signed>(bits).as_chunks::<LEN>().0;
            for (index, (block, maximum)) in blocks.iter().zip(maxima).enumerate() {
                fetch_next_run(block);
                let mut all = none;
                for lanes in block.as_chunks::<$lanes>().0 {
                    let x = $vector::from_slice(simd, lanes);
                    let ordered = x ^ ((x >> SIGN_SHIFT) & <$signed>::MAX);
                    (all, lowest) = (all.max(ordered), lowest.min(ordered));
                }
                highest = highest.max(all);
                let best = match visible.get(index) {
                    None | Some(&u32::MAX) => all.reduce_max(),
                    Some(0) => masked,
                    Some(word) => {
                        let mut best = masked;
                        for (lane, &x) in block.iter().enumerate() {
                            best = best.max(if word & (1 << lane) == 0 { masked } else { flip(x) });
                        }
                        best
                    }
                };
                *maximum = (flip(best) as $unsigned).into();
            }
            highest.reduce_max() < infinity && lowest.reduce_min() >= masked
        }
    };
}

scan_in!(scan_f32, u32, i32, i32x16, 16);
scan_in!(scan_half, u16, i16, i16x32, 32);
