// Weighs a whole row, a tile to a workgroup, for a first stage or a report that needs its mass.
// A top-p that is left to the draw needs only an estimate.
// Reads: the row, its visibility bits, its groups. Writes: the mass of each tile.

// Equals `distance_of` for the logits that can weigh something.
fn quad_distances(ruler: Ruler, bits: vec4<u32>) -> vec4<u32> {
    let significands = ((bits & vec4(0x7fffffu)) | vec4(0x800000u)) << vec4(7u);
    let lowered = min(ruler.exponent - ((bits >> vec4(23u)) & vec4(0xffu)), vec4(31u));
    let magnitudes = (significands >> lowered) << vec4(ruler.raise);
    let signs = vec4<u32>(vec4<i32>(bits) >> vec4(31u));
    return mul_fractions(ruler.scale.first_scaled + signs - (magnitudes ^ signs), ruler.scale.rate.mantissa);
}

// A rough sum leaves out this many low bits of each weight, and so needs no carry.
const ROUGH_BITS = 19u;

// The low word of the sum of four weights, and their rough sum.
fn quad_mass(ruler: Ruler, bits: vec4<u32>, counts: vec4<bool>) -> vec2<u32> {
    const SPARE = WEIGHT_BITS - MANTISSA_BITS;
    let distances = quad_distances(ruler, bits);
    let halvings = exp2_halvings(distances);
    let spent = min(halvings, vec4(SPARE));
    let halved = select(vec4(0u), exp2_mantissas(distances) >> ((halvings - spent) & vec4(31u)), counts);
    return vec2(dot(halved << (SPARE - spent), vec4(1u)), dot(halved >> (spent + (ROUGH_BITS - SPARE)), vec4(1u)));
}

fn quad_counts(ruler: Ruler, bits: vec4<u32>, token: u32, visible: u32) -> vec4<bool> {
    return can_weigh(ruler, bits) & (quad_flags(visible, token) | vec4(!MASKED));
}

// As in the scan, each thread of a CPU's small workgroup reads whole pages of its own.
const STREAMS = LANES == 8u;
const PAGE_TOKENS = 1024u;

// `end` is a multiple of 8.
fn weigh_octets(ruler: Ruler, start: u32, end: u32) -> U64 {
    var mass = U64_ZERO;
    var estimate = vec4(0.0);
    let stretch = select(8u, (end - start + LANES * PAGE_TOKENS - 1u) / (LANES * PAGE_TOKENS) * PAGE_TOKENS, STREAMS);
    let own_end = select(end, min(end, start + (lane + 1u) * stretch), STREAMS);
    for (var token = start + lane * stretch; token < own_end; token += select(LANES * 8u, 8u, STREAMS)) {
        let raw = raw_octet(token);
        let visible = visibility(token / BLOCK);
        let front = widen_quad(raw.front);
        let back = widen_quad(raw.back);
        let front_counts = quad_counts(ruler, front, token, visible);
        let back_counts = quad_counts(ruler, back, token + 4u, visible);
        if ESTIMATED {
            estimate += quad_estimate(ruler, front, front_counts) + quad_estimate(ruler, back, back_counts);
        } else {
            let sums = quad_mass(ruler, front, front_counts) + quad_mass(ruler, back, back_counts);
            let rough = shl64(U64(sums.y, 0u), ROUGH_BITS);
            mass = add64(mass, U64(sums.x, rough.y + u32(sums.x < rough.x)));
        }
    }
    return select(mass, estimate_to_mass(dot(estimate, vec4(1.0))), ESTIMATED);
}

fn weigh_tokens(scale: Scale, start: u32, end: u32) -> U64 {
    var mass = U64_ZERO;
    for (var token = start + lane; token < end; token += LANES) {
        mass = add64(mass, weight(distance_of(scale, visible_key(token))));
    }
    return mass;
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    join(thread);
    let own = plan.tasks[id.y];
    if !(locate(own) & is_live(own)) {
        return;
    }
    let group = best_group();
    let ruler = ruler_new(scale_new(max(key_at(group.xy), key_at(first_extra())), lead_temperature(own)));
    let start = id.x * TILE;
    let end = min(start + TILE, header.vocab);
    let middle = select(start, end / 8u * 8u, is_ordinary(ruler) & (group.z == 0u));
    let mass = add64(weigh_octets(ruler, start, middle), weigh_tokens(ruler.scale, middle, end));
    let sum = reduce(SUM_PAIR, vec4(mass, U64_ZERO));
    if lane == 0u {
        set_list(own.masses + id.x, sum.xy);
    }
}
