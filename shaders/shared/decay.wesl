// Penalties whose occurrences weigh less as they age. Twin of src/math/decay.rs.

import package::abi::{Decay, FAR, FRACTION_BITS, KEY_ZERO, Occurrences, Penalties, WEIGHT_BITS};
import package::shared::fixed::weight;
import package::shared::real::{real_add, real_count, real_from_key, real_mul, real_nearest, real_new, real_to_fixed};
import package::shared::wide::{U64, U64_ZERO, sub64};

fn aged_weight(decay: Decay, age: u32) -> U64 {
    return weight(min(real_to_fixed(real_mul(decay.rate, real_count(age)), i32(FRACTION_BITS)), FAR));
}

// What is taken from a token that occurs `count` times at any age.
fn decayed_penalty(penalties: Penalties, decay: Decay, near: Occurrences, count: u32) -> u32 {
    var presence = U64(0u, 1u << (WEIGHT_BITS - 32u));
    var frequency = near.mass;
    if decay.of_presence != 0u {
        presence = select(aged_weight(decay, near.oldest), U64_ZERO, near.count < count);
        frequency = sub64(frequency, presence);
    }
    let sum = real_add(
        real_mul(real_from_key(penalties.presence), real_new(presence, -i32(WEIGHT_BITS))),
        real_mul(penalties.frequency, real_new(frequency, -i32(WEIGHT_BITS))),
    );
    return select(KEY_ZERO, real_nearest(sum), count != 0u);
}
