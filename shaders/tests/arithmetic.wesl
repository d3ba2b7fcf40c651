// Runs the kernels' arithmetic on given words, for comparison with the host's.

import package::abi::{BLOCK, FAR, KEY_ZERO, Penalties, SIGN};
import package::shared::estimate::{block_ceiling, noise_range, own_ceiling};
import package::shared::fixed::weight;
import package::shared::key::{key_of, widen_f16};
import package::shared::noise::{exponential, noise_ceiling, noise_from, threefry};
import package::shared::penalty::{apply_repetition, count_penalty, f32_add, f32_sub};
import package::shared::real::{divide_32_bits, real_div, real_from_key, real_mul, real_nearest};

@group(0) @binding(0) var<storage, read> inputs: array<vec4<u32>>;
@group(0) @binding(1) var<storage, read_write> outputs: array<vec4<u32>>;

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
    let is_in_range = (range.x <= noise) & (noise <= min(range.y, block_ceiling(block_bits)))
        & ((id.x / 4u % BLOCK == block_bits.x % BLOCK) | (noise <= own_ceiling(own_bits.y)));
    outputs[4u * id.x] = vec4(f32_add(a, b), f32_sub(a, b), product, select(quotient, 0u, b == KEY_ZERO));
    outputs[4u * id.x + 1u] = vec4(threefry(words.xy, words.zw), weight(words.z % FAR));
    outputs[4u * id.x + 2u] = vec4(exponential(words.zw), noise_ceiling(words.w), widen_f16(words.z));
    outputs[4u * id.x + 3u] = vec4(repeated, count_penalty(penalties, words.w >> 8u), count_penalty(penalties, words.w % 4u), u32(is_in_range));
}
