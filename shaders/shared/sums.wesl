// What stages make of the sums over an interval. Twin of src/math/sums.rs.

import package::abi::{ENDLESS_EXPONENT, FRACTION_BITS, KEY_ZERO, Real, SIGN, SQUARE_SHIFT, WEIGHT_BITS};
import package::shared::distance::scaled_logit;
import package::shared::fixed::real_log2;
import package::shared::real::{real_add, real_div, real_from_key, real_neg, real_new, real_select, real_sub};
import package::shared::wide::{U64, U64_ONE, U64_ZERO, abs_diff, add64, mul32, mul64, shl64, shr64};

fn moment_of(mass: U64, bits: u32) -> U64 {
    var moment = shr64(mul32(mass.x, bits), FRACTION_BITS);
    // Few tokens are this heavy.
    if mass.y != 0u {
        moment = add64(moment, shl64(mul32(mass.y, bits), 32u - FRACTION_BITS));
    }
    return moment;
}

fn mean_distance(mass: U64, moment: U64) -> Real {
    return real_div(real_new(moment, 0), real_new(mass, 0));
}

fn log_total(mass: U64) -> Real {
    return real_log2(real_new(mass, -i32(WEIGHT_BITS)));
}

fn entropy(mass: U64, moment: U64) -> Real {
    return real_add(log_total(mass), mean_distance(mass, moment));
}

// The ceiling of share times mass. A share's exponent is at most -31.
fn mass_share(share_key: u32, mass: U64) -> U64 {
    let share = real_from_key(share_key);
    let product = mul64(mass, share.mantissa);
    let high = U64(shr64(product.xy, 31u).x, shr64(product.yz, 31u).x);
    let shift = u32(-31 - share.exponent);
    let whole = select(shr64(high, shift & 63u), U64_ZERO, shift > 63u);
    let inexact = ((product.x & ~SIGN) != 0u) | any(shl64(whole, shift & 63u) != high);
    return add64(whole, U64(u32(inexact), 0u));
}

fn surprise_of(probability: u32) -> Real {
    let endless = real_new(U64_ONE, ENDLESS_EXPONENT);
    return real_select(real_neg(real_log2(real_from_key(probability))), endless, probability == KEY_ZERO);
}

fn probability_reach(probability: u32, mass: U64) -> Real {
    return real_sub(surprise_of(probability), log_total(mass));
}

struct Spread {
    first: u32,
    shift: i32,
}

fn spread_new(first: u32, lowest: u32) -> Spread {
    let span = real_sub(real_from_key(first), real_from_key(lowest));
    return Spread(first, select(-1 - span.exponent, 0, span.mantissa == 0u));
}

fn spread_offset(spread: Spread, key: u32) -> u32 {
    return scaled_logit(spread.first, spread.shift) - scaled_logit(key, spread.shift);
}

fn spread_square(offset: u32, mean: u32) -> U64 {
    let deviation = abs_diff(offset, mean);
    return shr64(mul32(deviation, deviation), SQUARE_SHIFT);
}
