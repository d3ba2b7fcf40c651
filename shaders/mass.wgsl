// Weighs a whole row, a tile to a workgroup, for a first stage or a report that needs its mass.
// Reads: the row, its visibility bits, its groups. Writes: the mass of each tile.

fn quad_mass(scale: Scale, keys: vec4<u32>) -> U64 {
    let front = add64(weight(distance_of(scale, keys.x)), weight(distance_of(scale, keys.y)));
    return add64(front, add64(weight(distance_of(scale, keys.z)), weight(distance_of(scale, keys.w))));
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
    for (var token = id.x * TILE + lane * 8u; token < end; token += LANES * 8u) {
        let raw = raw_octet(token);
        let visible = visibility(token / BLOCK);
        mass = add64(mass, quad_mass(scale, quad_keys(raw.front, token, visible)));
        mass = add64(mass, quad_mass(scale, quad_keys(raw.back, token + 4u, visible)));
    }
    let sum = reduce(SUM_PAIR, vec4(mass, U64_ZERO));
    if lane == 0u {
        lists[own.masses + id.x] = sum.xy;
    }
}
