// Weighs a whole row, a tile to a workgroup, for a first stage or a report that needs its mass.
// A top-p that is left to the draw needs only an estimate.
// Reads: the row, its visibility bits, its groups. Writes: the mass of each tile.

fn quad_mass(scale: Scale, keys: vec4<u32>) -> U64 {
    let front = add64(weight(distance_of(scale, keys.x)), weight(distance_of(scale, keys.y)));
    return add64(front, add64(weight(distance_of(scale, keys.z)), weight(distance_of(scale, keys.w))));
}

// The mass of four tokens as a float, in units of the first token's. It only prunes.
//
// WGSL allows exp2 an error of 131 units in the last place here, its argument adds as much, and a
// thread's 520 additions one each: under 1e-4 in all, against a margin of 2^-ESTIMATE_BITS.
fn quad_estimate(scale: Scale, keys: vec4<u32>) -> vec4<f32> {
    let scaled = vec4(
        scaled_logit(keys.x, scale.shift), scaled_logit(keys.y, scale.shift),
        scaled_logit(keys.z, scale.shift), scaled_logit(keys.w, scale.shift),
    );
    let gaps = select(min(vec4(scale.first_scaled) - scaled, vec4(~SIGN)), vec4(~SIGN), keys < vec4(scale.near));
    let rate = f32(scale.rate.mantissa) * (0x1p-32f / f32(1u << FRACTION_BITS));
    return exp2(-min(vec4<f32>(vec4<i32>(gaps)) * rate, vec4(f32(FAR >> FRACTION_BITS))));
}

fn estimate_to_mass(estimate: f32) -> U64 {
    let value = real_from_key(key_of(bitcast<u32>(estimate)));
    return shr64(U64(0u, value.mantissa), u32(min(32 - i32(WEIGHT_BITS) - value.exponent, 63)));
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    lane = thread;
    let own = plan.tasks[id.y];
    if !(locate(own) & is_live(own)) {
        return;
    }
    let scale = scale_new(max(key_at(best_group().xy), key_at(first_extra())), lead_temperature(own));
    let end = min((id.x + 1u) * TILE, header.vocab);
    var mass = U64_ZERO;
    var estimate = vec4(0.0);
    for (var token = id.x * TILE + lane * 8u; token < end; token += LANES * 8u) {
        let raw = raw_octet(token);
        let visible = visibility(token / BLOCK);
        let front = quad_keys(raw.front, token, visible);
        let back = quad_keys(raw.back, token + 4u, visible);
        if ESTIMATED {
            estimate += quad_estimate(scale, front) + quad_estimate(scale, back);
        } else {
            mass = add64(add64(mass, quad_mass(scale, front)), quad_mass(scale, back));
        }
    }
    if ESTIMATED {
        mass = estimate_to_mass(dot(estimate, vec4(1.0)));
    }
    let sum = reduce(SUM_PAIR, vec4(mass, U64_ZERO));
    if lane == 0u {
        lists[own.masses + id.x] = sum.xy;
    }
}
