//! Where the end of a history has occurred before, in linear time.

use alloc::vec::Vec;

/// For each token of `window`, calls `found` with the length, up to `longest`, over which the
/// tokens before it equal the window's end.
///
/// This is the Z algorithm on the reversed window; `lengths` holds its table.
pub(crate) fn for_each_repeat(
    window: &[u32],
    longest: usize,
    lengths: &mut Vec<usize>,
    mut found: impl FnMut(u32, usize),
) {
    let back = |steps: usize| window[window.len() - 1 - steps];
    lengths.clear();
    lengths.push(0);
    let (mut left, mut right) = (0, 0);
    for shift in 1..=window.len() {
        let mut length = if shift < right { lengths[shift - left].min(right - shift) } else { 0 };
        while length < longest
            && shift + length < window.len()
            && back(length) == back(shift + length)
        {
            length += 1;
        }
        if shift + length > right {
            (left, right) = (shift, shift + length);
        }
        if shift < longest {
            lengths.push(length);
        }
        found(back(shift - 1), length);
    }
}
