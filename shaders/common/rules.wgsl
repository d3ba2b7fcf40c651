// Each stage's threshold, from the sums over the interval. Twin of src/math/rules.rs.

fn is_greedy(temperature: Real) -> bool {
    return real_is_below(temperature, real_from_key(GREEDY_BELOW));
}

struct Sums {
    mass: U64,
    moment: U64,
}

fn moment_of(mass: U64, bits: u32) -> U64 {
    let product = mul64(mass, bits);
    return U64(shr64(product.xy, FRACTION_BITS).x, shr64(product.yz, FRACTION_BITS).x);
}

fn mean_distance(sums: Sums) -> Real {
    return real_div(real_new(sums.moment, 0), real_new(sums.mass, 0));
}

fn log_total(mass: U64) -> Real {
    return real_log2(real_new(mass, -i32(WEIGHT_BITS)));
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

// The surprise up to which eta keeps tokens, given that of its parameter.
fn eta_surprise(of_parameter: Real, entropy: Real) -> Real {
    return real_max(of_parameter, real_add(real_mul(of_parameter, REAL_HALF), entropy));
}

fn coin(noise: Noise, ordinal: u32, probability: u32) -> bool {
    return less64(shr64(random_bits(noise, STREAM_COIN + ordinal), 1u), mass_share(probability, U64(0u, SIGN)));
}

// `values` holds the keys of the temperature, the range and the exponent.
fn dynamic_factor(values: vec3<u32>, entropy: Real, count: u32) -> Real {
    let middle = real_from_key(values.x);
    let range = real_from_key(values.y);
    let low = real_max(real_sub(middle, range), REAL_ZERO);
    let evenness = real_div(entropy, real_log2(real_count(count)));
    var power = real_exp2_neg(real_mul(real_log2(evenness), real_from_key(values.z)));
    power = real_select(REAL_ONE, power, (evenness.mantissa != 0u) & real_is_below(evenness, REAL_ONE));
    power = real_select(power, REAL_ZERO, (evenness.mantissa == 0u) & (values.z != KEY_ZERO));
    return real_add(low, real_mul(real_sub(real_add(middle, range), low), power));
}

fn next_mu(mu: u32, tau: u32, eta: u32, drawn: Real) -> u32 {
    let change = real_mul(real_from_key(eta), real_sub(drawn, real_from_key(tau)));
    return real_nearest(real_sub(real_from_key(mu), change));
}

fn sigma_floor(first: u32) -> u32 {
    return key_within(first, real_count(SIGMA_RANGE));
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

fn spread_mean(offsets: U64, count: u32) -> u32 {
    return real_to_fixed(real_div(real_new(offsets, 0), real_count(count)), 0);
}

fn spread_square(offset: u32, mean: u32) -> U64 {
    let deviation = abs_diff(offset, mean);
    return shr64(mul32(deviation, deviation), SQUARE_SHIFT);
}

fn spread_cut(spread: Spread, n: u32, squares: U64, count: u32) -> u32 {
    let variance = real_div(real_new(squares, i32(SQUARE_SHIFT) - 2 * spread.shift), real_count(count));
    return key_within(spread.first, real_mul(real_from_key(n), real_sqrt(variance)));
}
