// A temperature within `range` of `middle`, which rises with the entropy to the power `exponent`.

import package::abi::{Interval, KEY_ZERO, RuleCall, Totals};
import package::shared::fixed::{real_exp2_neg, real_log2};
import package::shared::interval::heat;
import package::shared::noise::Noise;
import package::shared::real::{
    REAL_ONE, REAL_ZERO, real_add, real_count, real_div, real_from_key, real_is_below, real_max, real_mul, real_select,
    real_sub,
};
import package::shared::sums::entropy;

fn rule(kept: Interval, call: RuleCall, totals: Totals, noise: Noise, thread: u32) -> Interval {
    let middle = real_from_key(call.value);
    let range = real_from_key(call.second_value);
    let exponent = call.third_value;
    let low = real_max(real_sub(middle, range), REAL_ZERO);
    let evenness = real_div(entropy(totals.sum, totals.moment), real_log2(real_count(totals.count)));
    var power = real_exp2_neg(real_mul(real_log2(evenness), real_from_key(exponent)));
    power = real_select(REAL_ONE, power, (evenness.mantissa != 0u) & real_is_below(evenness, REAL_ONE));
    power = real_select(power, REAL_ZERO, (evenness.mantissa == 0u) & (exponent != KEY_ZERO));
    let factor = real_add(low, real_mul(real_sub(real_add(middle, range), low), power));
    return heat(kept, real_select(REAL_ONE, factor, totals.count > 1u));
}
