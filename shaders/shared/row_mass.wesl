// The exact mass of a whole row of finite logits, straight from their raw bits. First stages
// weigh every token, so each operation here counts.

import package::abi::{FAR, FRACTION_BITS, SIGN, THREADS, Totals};
import package::shared::bits::{sum4, unpack_flags};
import package::shared::distance::Scale;
import package::shared::fixed::{mul_fraction, parts_from, power_of, step_of, weight_of};
import package::shared::group::{passes, threshold_new};
import package::shared::row::{RAW_FRACTION_BITS, RAW_INFINITY, RAW_MASKED, Row, raw_quad, visible_from};
import package::shared::wide::{U64, add64, mul32, shl64};

var<workgroup> step_powers: array<u32, THREADS>;

// All threads make this call before the others.
fn fill_step_powers(thread: u32) {
    step_powers[thread] = power_of(thread);
    workgroupBarrier();
}

fn quick_weight(bits: u32) -> U64 {
    return weight_of(parts_from(step_powers[step_of(bits)], bits));
}

// `scaled_logit`, from raw logits.
fn scaled_raw(raw: vec4<u32>, shift: i32) -> vec4<u32> {
    const BIAS = RAW_INFINITY >> (RAW_FRACTION_BITS + 1u);
    let magnitudes = raw & vec4(~SIGN);
    let exponents = max(magnitudes >> vec4(RAW_FRACTION_BITS), vec4(1u)) - 1u;
    let significands = magnitudes - (exponents << vec4(RAW_FRACTION_BITS));
    let left = vec4<i32>(exponents) + (shift + 1 - i32(BIAS + RAW_FRACTION_BITS));
    let scaled = (significands << vec4<u32>(clamp(left, vec4(0), vec4(31)))) >> vec4<u32>(clamp(-left, vec4(0), vec4(31)));
    return select(scaled, 0u - scaled, raw >= vec4(SIGN));
}

fn near_distance(scale: Scale, scaled: u32, is_near: bool) -> u32 {
    return select(FAR, u32(mul_fraction(i32(min(scale.first_scaled - scaled, ~SIGN)), scale.rate.mantissa)), is_near);
}

// This thread's part of the row's mass and, `with_moment`, of its moment and count.
fn weigh_row(row: Row, scale: Scale, start: u32, stride: u32, with_moment: bool) -> Totals {
    let near = threshold_new(scale.near);
    var totals: Totals;
    for (var token = 4u * start; token < row.vocab; token += 4u * stride) {
        var raw = raw_quad(row, token);
        if (row.unmasked == 0u) | (token + 4u > row.vocab) {
            raw = select(vec4(RAW_MASKED), raw, unpack_flags(visible_from(row, token), 0u));
        }
        let is_near = passes(near, raw);
        let scaled = scaled_raw(raw, scale.shift);
        let bits = vec4(
            near_distance(scale, scaled.x, is_near.x), near_distance(scale, scaled.y, is_near.y),
            near_distance(scale, scaled.z, is_near.z), near_distance(scale, scaled.w, is_near.w),
        );
        totals = add_weights(totals, bits, with_moment);
        if with_moment {
            totals.count += sum4(vec4<u32>(raw != vec4(RAW_MASKED)));
        }
    }
    return totals;
}

// The sum of `moment_of` for four weights of one word. A distance has 30 bits, so their high words fit one.
fn light_moment(weights: vec4<u32>, bits: vec4<u32>) -> U64 {
    const HALF = vec4(16u);
    const LOW = vec4(0xffffu);
    let middle = (weights >> HALF) * (bits & LOW) + (((weights & LOW) * (bits & LOW)) >> HALF);
    let other = (weights & LOW) * (bits >> HALF) + (middle & LOW);
    let high = sum4((weights >> HALF) * (bits >> HALF) + (middle >> HALF) + (other >> HALF));
    let rest = sum4(other & vec4(0xff00u)) >> (FRACTION_BITS - 16u);
    return add64(shl64(U64(high, 0u), 32u - FRACTION_BITS), U64(rest, 0u));
}

// A token that is FAR weighs nothing.
fn add_weights(earlier: Totals, bits: vec4<u32>, with_moment: bool) -> Totals {
    var totals = earlier;
    let weights = array(quick_weight(bits.x), quick_weight(bits.y), quick_weight(bits.z), quick_weight(bits.w));
    totals.sum = add64(add64(totals.sum, add64(weights[0], weights[1])), add64(weights[2], weights[3]));
    if with_moment {
        totals.moment = add64(totals.moment, light_moment(vec4(weights[0].x, weights[1].x, weights[2].x, weights[3].x), bits));
        // Few tokens are this heavy.
        let heavy = vec4(weights[0].y, weights[1].y, weights[2].y, weights[3].y);
        if any(heavy != vec4(0u)) {
            let front = add64(mul32(heavy.x, bits.x), mul32(heavy.y, bits.y));
            let back = add64(mul32(heavy.z, bits.z), mul32(heavy.w, bits.w));
            totals.moment = add64(totals.moment, shl64(add64(front, back), 32u - FRACTION_BITS));
        }
    }
    return totals;
}
