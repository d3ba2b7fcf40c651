@group(0) @binding(0)
var<storage, read> inputs: array<vec4<u32>>;

@group(0) @binding(1)
var<storage, read_write> outputs: array<vec4<u32>>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let words = inputs[id.x];
    let a = key_of(words.x);
    let b = key_of(words.y);
    let product = real_nearest(real_mul(real_from_key(a), real_from_key(b)));
    let quotient = real_nearest(real_div(real_from_key(a), real_from_key(b)));
    let divisor = real_from_key(max(b, 0u - b));
    let penalties = Penalties(divisor, divide_32_bits(~SIGN, divisor.mantissa).x, real_from_key(a), b);
    let repeated = select(apply_repetition(penalties, a), 0u, b == KEY_ZERO);
    let block_bits = select(words.zw, ~words.wz, id.x % 2u == 0u);
    let own_bits = select(threefry(words.xy, words.zw), words.zw, id.x % 4u < 2u);
    let noise = noise_from(id.x / 4u, block_bits, exponential(block_bits), exponential(own_bits));
    let range = noise_range(id.x / 4u, block_ceiling(block_bits), own_bits.y);
    let is_in_range = (range.x <= noise) & (noise <= min(range.y, block_ceiling(block_bits))) & ((id.x / 4u % BLOCK == block_bits.x % BLOCK) | (noise <= own_ceiling(own_bits.y)));
    outputs[4u * id.x] = vec4(f32_add(a, b), f32_sub(a, b), product, select(quotient, 0u, b == KEY_ZERO));
    outputs[4u * id.x + 1u] = vec4(threefry(words.xy, words.zw), weight(words.z % FAR));
    outputs[4u * id.x + 2u] = vec4(exponential(words.zw), noise_ceiling(words.w), widen_f16(words.z));
    outputs[4u * id.x + 3u] = vec4(repeated, count_penalty(penalties, words.w >> 8u), count_penalty(penalties, words.w % 4u), u32(is_in_range));
}

fn key_of(bits: u32) -> u32 {
    let key = select(bits | SIGN, 0u - bits, bits >= SIGN);
    let is_unmasked = key - KEY_LOWEST <= KEY_ZERO + F32_INFINITY - KEY_LOWEST;
    return select(KEY_MASKED, min(key, KEY_ZERO + F32_LARGEST), is_unmasked);
}

fn widen_f16(word: u32) -> u32 {
    let magnitude = (word >> 16u) & 32767u;
    let subnormal = max(bitcast<u32>(f32(i32(magnitude))), 24u << 23u) - (24u << 23u);
    let normal = (magnitude << 13u) + select(112u << 23u, 224u << 23u, magnitude >= 31744u);
    return select(normal, subnormal, magnitude < 1024u) | (word & SIGN);
}

const KEY_MASKED = 0u;

const KEY_ZERO = 2147483648u;

const KEY_LOWEST = 8388609u;

const SIGN = 2147483648u;

const F32_LARGEST = 2139095039u;

const F32_INFINITY = 2139095040u;

const FRACTION_BITS = 24u;

const WEIGHT_BITS = 43u;

const LOG_FRACTION_BITS = 58u;

const MANTISSA_BITS = 30u;

const EXP2_SLOPE = 45488u;

const FAR = 1073741824u;

const BLOCK = 32u;

const THREEFRY_PARITY = 466688986u;

const NOISE_CEILING_BASE = 1354760192u;

const EXP2_TERM_0 = 122u;

const EXP2_TERM_1 = 151412u;

const EXP2_TERM_2 = 239653383u;

const EXP2_TERM_3 = 1031492221u;

const EXP2_TERM_4 = 2977063820u;

const LOG2_TERM_0 = 14436148i;

const LOG2_TERM_1 = -26336846i;

const LOG2_TERM_2 = 37958805i;

const LOG2_TERM_3 = 3958058i;

const LOG2_TERM_4 = 52511337i;

const LOG2_TERM_5 = 128582691i;

const LOG2_TERM_6 = 387291450i;

const LOG2_TERM_7 = 1549082005i;

const ZERO_EXPONENT = -16777216i;

struct Real {
    mantissa: u32,
    exponent: i32,
    negative: u32
}

struct Penalties {
    repetition: Real,
    reciprocal: u32,
    frequency: Real,
    presence: u32
}

fn real_new(value: U64, exponent: i32) -> Real {
    let zeros = leading_zeros64(value);
    let aligned = shl64(value, zeros & 63u);
    let moved = select(exponent + 32 - i32(zeros), ZERO_EXPONENT, zeros == 64u);
    return Real(aligned.y | u32(aligned.x != 0u), moved, 0u);
}

fn real_from_word(value: u32, exponent: i32) -> Real {
    let zeros = countLeadingZeros(value);
    return Real(value << (zeros & 31u), select(exponent - i32(zeros), ZERO_EXPONENT, value == 0u), 0u);
}

fn real_count(count: u32) -> Real {
    return real_from_word(count, 0);
}

fn real_signed(a: Real, negative: bool) -> Real {
    return Real(a.mantissa, a.exponent, u32(negative & (a.mantissa != 0u)));
}

fn f32_parts(magnitude: u32) -> vec2<u32> {
    let biased = max(magnitude >> 23u, 1u);
    return vec2(magnitude - ((biased - 1u) << 23u), biased);
}

fn real_from_key(key: u32) -> Real {
    let parts = f32_parts(abs_diff(key, KEY_ZERO));
    return real_signed(real_from_word(parts.x, i32(parts.y) - 150), key < KEY_ZERO);
}

fn real_to_key(a: Real, up: bool) -> u32 {
    let biased = a.exponent + 158;
    let dropped = u32(max(9 - biased, 8));
    let kept = (a.mantissa >> 1u) >> min(dropped - 1u, 31u);
    let rest = select(a.mantissa << ((32u - dropped) & 31u), min(a.mantissa, 1u), dropped > 32u);
    let grows = select((rest | (kept & 1u)) > SIGN, (rest != 0u) & (a.negative == 0u), up);
    let magnitude = min((u32(clamp(biased, 1, 255) - 1) << 23u) + kept + u32(grows), F32_LARGEST);
    return select(KEY_ZERO + magnitude, KEY_ZERO - magnitude, a.negative != 0u);
}

fn real_nearest(a: Real) -> u32 {
    return real_to_key(a, false);
}

fn real_mul(a: Real, b: Real) -> Real {
    return real_signed(real_new(mul32(a.mantissa, b.mantissa), a.exponent + b.exponent), a.negative != b.negative);
}

fn divide_bit(division: vec2<u32>, divisor: u32) -> vec2<u32> {
    let lack = divisor - division.y;
    let fits = division.y >= lack;
    return vec2(division.x * 2u + u32(fits), select(division.y * 2u, division.y - lack, fits));
}

fn divide_4_bits(division: vec2<u32>, d: u32) -> vec2<u32> {
    return divide_bit(divide_bit(divide_bit(divide_bit(division, d), d), d), d);
}

fn divide_16_bits(division: vec2<u32>, d: u32) -> vec2<u32> {
    return divide_4_bits(divide_4_bits(divide_4_bits(divide_4_bits(division, d), d), d), d);
}

fn divide_32_bits(remainder: u32, d: u32) -> vec2<u32> {
    return divide_16_bits(divide_16_bits(vec2(0u, remainder), d), d);
}

fn real_div(a: Real, b: Real) -> Real {
    let whole = u32(a.mantissa >= b.mantissa);
    let end = divide_32_bits(a.mantissa - whole * b.mantissa, b.mantissa);
    let quotient = U64((end.x << 1u) | u32(end.y != 0u), (whole << 1u) | (end.x >> 31u));
    return real_signed(real_new(quotient, a.exponent - b.exponent - 33), a.negative != b.negative);
}

alias U64 = vec2<u32>;

const U64_ZERO = U64(0u, 0u);

const U64_ONE = U64(1u, 0u);

fn add64(a: U64, b: U64) -> U64 {
    let low = a.x + b.x;
    return U64(low, a.y + b.y + u32(low < a.x));
}

fn sub64(a: U64, b: U64) -> U64 {
    return U64(a.x - b.x, a.y - b.y - u32(a.x < b.x));
}

fn less64(a: U64, b: U64) -> bool {
    return (a.y < b.y) | ((a.y == b.y) & (a.x < b.x));
}

fn max64(a: U64, b: U64) -> U64 {
    return select(a, b, less64(a, b));
}

fn shl64(a: U64, count: u32) -> U64 {
    let n = count & 31u;
    let low = a.x << n;
    return select(U64(low, (a.y << n) | ((a.x >> 1u) >> (31u - n))), U64(0u, low), count >= 32u);
}

fn shr64(a: U64, count: u32) -> U64 {
    let n = count & 31u;
    let high = a.y >> n;
    return select(U64((a.x >> n) | ((a.y << 1u) << (31u - n)), high), U64(high, 0u), count >= 32u);
}

fn leading_zeros64(a: U64) -> u32 {
    return countLeadingZeros(select(a.y, a.x, a.y == 0u)) + select(0u, 32u, a.y == 0u);
}

fn mul32(a: u32, b: u32) -> U64 {
    let low = (a & 65535u) * (b & 65535u);
    let middle = (a >> 16u) * (b & 65535u) + (low >> 16u);
    let other = (a & 65535u) * (b >> 16u) + (middle & 65535u);
    return U64((other << 16u) | (low & 65535u), (a >> 16u) * (b >> 16u) + (middle >> 16u) + (other >> 16u));
}

fn mul64(a: U64, b: u32) -> vec3<u32> {
    let low = mul32(a.x, b);
    return vec3(low.x, add64(mul32(a.y, b), U64(low.y, 0u)));
}

fn abs_diff(a: u32, b: u32) -> u32 {
    return max(a, b) - min(a, b);
}

fn f32_add(a: u32, b: u32) -> u32 {
    let magnitudes = vec2(abs_diff(a, KEY_ZERO), abs_diff(b, KEY_ZERO));
    let large = f32_parts(max(magnitudes.x, magnitudes.y));
    let small = f32_parts(min(magnitudes.x, magnitudes.y));
    let gap = min(large.y - small.y, 31u);
    let shifted = (small.x << 7u) >> gap;
    let addend = shifted | u32((shifted << gap) != (small.x << 7u));
    let sum = (large.x << 7u) + select(addend, 0u - addend, (a ^ b) >= SIGN);
    let negative = select(a, b, magnitudes.x < magnitudes.y) < KEY_ZERO;
    return real_nearest(real_signed(real_from_word(sum, i32(large.y) - 157), negative));
}

fn f32_sub(a: u32, b: u32) -> u32 {
    return f32_add(a, 0u - b);
}

fn apply_repetition(penalties: Penalties, key: u32) -> u32 {
    let x = real_from_key(key);
    let by = penalties.repetition;
    let divides = key > KEY_ZERO;
    let product = mul32(x.mantissa, select(by.mantissa, penalties.reciprocal, divides));
    let guess = product.y >> 4u;
    let divisor = by.mantissa >> 8u;
    let rest = (x.mantissa << 19u) - guess * divisor;
    let quotient = 2u * (guess + u32(rest >= divisor)) + u32((rest != 0u) & (rest != divisor));
    let word = select(product.y | u32(product.x != 0u), quotient, divides);
    let exponent = x.exponent + select(by.exponent + 32, -by.exponent - 28, divides);
    return real_nearest(real_signed(real_from_word(word, exponent), !divides));
}

fn count_penalty(penalties: Penalties, count: u32) -> u32 {
    let times = real_count(count);
    let product = mul32(penalties.frequency.mantissa, times.mantissa);
    let size = real_from_word(product.y | u32(product.x != 0u), penalties.frequency.exponent + times.exponent + 32);
    let amount = f32_add(penalties.presence, real_nearest(real_signed(size, penalties.frequency.negative != 0u)));
    return select(KEY_ZERO, amount, count != 0u);
}

fn threefry_round(x: vec2<u32>, rotation: u32) -> vec2<u32> {
    let sum = x.x + x.y;
    return vec2(sum, ((x.y << rotation) | (x.y >> (32u - rotation))) ^ sum);
}

fn threefry_rounds(x: vec2<u32>, r: vec4<u32>) -> vec2<u32> {
    return threefry_round(threefry_round(threefry_round(threefry_round(x, r.x), r.y), r.z), r.w);
}

fn threefry(key: vec2<u32>, counter: vec2<u32>) -> vec2<u32> {
    let odd = vec4(13u, 15u, 26u, 6u);
    let even = vec4(17u, 29u, 16u, 24u);
    let parity = key.x ^ key.y ^ THREEFRY_PARITY;
    var x = threefry_rounds(counter + key, odd) + vec2(key.y, parity + 1u);
    x = threefry_rounds(x, even) + vec2(parity, key.x + 2u);
    x = threefry_rounds(x, odd) + vec2(key.x, key.y + 3u);
    x = threefry_rounds(x, even) + vec2(key.y, parity + 4u);
    return threefry_rounds(x, odd) + vec2(parity, key.x + 5u);
}

fn uniform_of(random: U64) -> U64 {
    return U64((random.x & ~31u) | 16u, random.y);
}

fn exponential(random: U64) -> U64 {
    return neg_log2(uniform_of(random));
}

const LEAST_EXACT_VARIATE = U64(2u, 0u);

const GUMBEL_SHIFT = LOG_FRACTION_BITS - FRACTION_BITS - 32u;

fn gumbel(variate: U64) -> u32 {
    return neg_log2(max64(variate, LEAST_EXACT_VARIATE)).y >> GUMBEL_SHIFT;
}

fn noise_ceiling(random_high: u32) -> u32 {
    let u = i32(~random_high >> 8u);
    return select((NOISE_CEILING_BASE - bitcast<u32>(f32(u))) << 1u, FAR, u == 0);
}

fn noise_from(token: u32, block_bits: U64, of_block: U64, of_token: U64) -> u32 {
    let holds_least = token % BLOCK == block_bits.x % BLOCK;
    return gumbel(add64(shr64(of_block, countTrailingZeros(BLOCK)), select(of_token, U64_ZERO, holds_least)));
}

fn mul_fraction(value: i32, fraction: u32) -> i32 {
    let high = value >> 16u;
    return high * i32(fraction >> 16u) + ((high * i32(fraction & 65535u)) >> 16u) + i32(((u32(value) & 65535u) * (fraction >> 16u)) >> 16u);
}

fn step_of(bits: u32) -> u32 {
    return ((0u - bits) >> 16u) & 255u;
}

fn power_of(coarse: u32) -> u32 {
    var sum = (EXP2_TERM_0 * coarse + EXP2_TERM_1) * coarse + EXP2_TERM_2;
    sum = (sum >> 8u) * coarse + EXP2_TERM_3;
    sum = (sum >> 8u) * coarse + EXP2_TERM_4;
    return (1u << MANTISSA_BITS) + (((sum >> 8u) * coarse) >> 2u);
}

fn parts_from(power: u32, bits: u32) -> vec2<u32> {
    let rise = ((power >> 15u) * ((((0u - bits) & 65535u) * EXP2_SLOPE) >> 16u)) >> 9u;
    return vec2(power + rise, (bits + ((1u << FRACTION_BITS) - 1u)) >> FRACTION_BITS);
}

fn exp2_parts(bits: u32) -> vec2<u32> {
    return parts_from(power_of(step_of(bits)), bits);
}

fn weight_of(parts: vec2<u32>) -> U64 {
    let left = i32(WEIGHT_BITS - MANTISSA_BITS) - i32(parts.y);
    return U64((parts.x << u32(max(left, 0))) >> u32(clamp(-left, 0, 31)), parts.x >> u32(min(32 - left, 31)));
}

fn weight(bits: u32) -> U64 {
    return weight_of(exp2_parts(bits));
}

fn neg_log2(fraction: U64) -> U64 {
    let halvings = leading_zeros64(sub64(fraction, U64_ONE));
    let shortfall = sub64(U64_ZERO, shl64(fraction, halvings));
    let x = (shortfall.y << 1u) & ~255u;
    var slope = LOG2_TERM_1 + mul_fraction(LOG2_TERM_0, x);
    slope = LOG2_TERM_2 + mul_fraction(slope, x);
    slope = LOG2_TERM_3 + mul_fraction(slope, x);
    slope = LOG2_TERM_4 + mul_fraction(slope, x);
    slope = LOG2_TERM_5 + mul_fraction(slope, x);
    slope = LOG2_TERM_6 + mul_fraction(slope, x);
    slope = LOG2_TERM_7 + mul_fraction(slope, x);
    let rest = shr64(mul64(shortfall, u32(slope)).yz, 62u - LOG_FRACTION_BITS);
    return U64(rest.x, rest.y + (halvings << (LOG_FRACTION_BITS - 32u)));
}

const SCORE_MARGIN = 1u << 12u;

const VARIATE_MARGIN = 1.0 / f32(1u << 20u);

const UNIFORM_STEP = 1.0 / f32(1u << 24u);

const CEILING_STEP = 1.0 / f32(1u << 17u);

const LEAST_UNIFORM = 1.0 / (f32(1u << 30u) * f32(1u << 30u));

const LEAST_VARIATE = 8.0 * LEAST_UNIFORM;

fn block_ceiling(bits: U64) -> u32 {
    return (noise_ceiling(bits.y) | (2u * BLOCK - 1u)) + 1u + bits.x % BLOCK;
}

fn variate_range(uniforms: vec2<f32>) -> vec2<f32> {
    return max(vec2(-VARIATE_MARGIN, VARIATE_MARGIN) - log2(max(uniforms, vec2(LEAST_UNIFORM))), vec2(0.0));
}

fn noise_range(token: u32, ceiling: u32, own_bits: u32) -> vec2<u32> {
    let shortfall = bitcast<f32>(NOISE_CEILING_BASE - (ceiling & ~(2u * BLOCK - 1u)) / 2u) * UNIFORM_STEP;
    let of_block = variate_range(1.0 - vec2(shortfall, shortfall * (1.0 + CEILING_STEP) + UNIFORM_STEP));
    let of_token = variate_range((vec2(1.0, 0.0) + f32(own_bits >> 8u)) * UNIFORM_STEP);
    let variate = of_block / f32(BLOCK) + select(of_token, vec2(0.0), token % BLOCK == ceiling % BLOCK);
    let noise = f32(64u - LOG_FRACTION_BITS) - log2(clamp(variate.yx, vec2(LEAST_VARIATE), vec2(63.0)));
    return vec2<u32>(noise * f32(1u << FRACTION_BITS)) + vec2(0u, 2u * SCORE_MARGIN) - SCORE_MARGIN;
}

fn own_ceiling(own_bits: u32) -> u32 {
    let ceiling = noise_ceiling(own_bits);
    return ceiling - select(countTrailingZeros(BLOCK) << FRACTION_BITS, 0u, ceiling == FAR);
}
