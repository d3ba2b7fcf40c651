// IEEE f32 operations on keys, rounded to nearest even and saturating, and the penalties made of
// them. Twin of src/math/penalty.rs.

fn f32_add(a: u32, b: u32) -> u32 {
    return real_nearest(real_add(real_from_key(a), real_from_key(b)));
}

fn f32_sub(a: u32, b: u32) -> u32 {
    return f32_add(a, 0u - b);
}

fn apply_repetition(key: u32, penalty: Real) -> u32 {
    let x = real_from_key(key);
    return real_nearest(real_select(real_mul(x, penalty), real_div(x, penalty), key > KEY_ZERO));
}

fn count_penalty(frequency: Real, presence: u32, count: u32) -> u32 {
    return f32_add(presence, real_nearest(real_mul(frequency, real_count(count))));
}
