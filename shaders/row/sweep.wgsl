// One pass of a workgroup over an interval's tokens. The job is a constant at every call, so each
// call compiles to a loop of its own.

const JOB_SUMS = 0u;
const JOB_COUNT = 1u;
const JOB_SPREAD = 2u;
const JOB_EXTENT = 3u;
const JOB_COUNT_BINS = 4u;
const JOB_MASS_BINS = 5u;

// A job's arguments.
struct Query {
    first: Place,
    floor: Place,
    excluded: u32,
    scale: Scale,
    noise: Noise,
    // The list that `gather` fills. Entries past its capacity are counted and not stored.
    list: u32,
    capacity: u32,
    // Typical-p's distance, or NONE; for JOB_SPREAD, the mean, or NONE to sum the offsets.
    centre: u32,
    radius: u32,
    spread: Spread,
    // The range of a radix pass, and the bits that its bins leave out.
    low: U64,
    high: U64,
    shift: u32,
}

var<private> query: Query;
// What this thread has found so far.
var<private> gathered: vec4<u32>;

fn aim(kept: Interval) {
    query.first = kept.first;
    query.floor = kept.floor;
    query.excluded = kept.excluded;
    gathered = vec4(0u);
}

fn is_inside(at: Place) -> bool {
    // Only the extended stages move the first token or exclude one.
    let dropped = EXTENDED & (less64(query.first, at) | (token_at(at) == query.excluded));
    return !(less64(at, query.floor) | dropped);
}

fn visit(job: u32, at: Place) {
    if !is_inside(at) {
        return;
    }
    let bits = distance_of(query.scale, key_at(at));
    if job == JOB_SUMS {
        let mass = weight(bits);
        gathered = combine(SUM_PAIR, gathered, vec4(mass, select(U64_ZERO, moment_of(mass, bits), ENTROPY)));
    } else if job == JOB_COUNT {
        gathered.x++;
    } else if job == JOB_SPREAD {
        let offset = spread_offset(query.spread, key_at(at));
        let term = select(spread_square(offset, query.centre), U64(offset, 0u), query.centre == NONE);
        gathered = combine(SUM_PAIR, gathered, vec4(U64_ONE, term));
    } else if job == JOB_EXTENT {
        if abs_diff(bits, query.centre) <= query.radius {
            gathered = combine(MAX_PAIR, gathered, vec4(at, ~at));
        }
    } else {
        add_to_bin(job == JOB_MASS_BINS, at, bits);
    }
}

const BLOCK_QUADS = BLOCK / 4u;

fn sweep_blocks(job: u32, opened: u32) {
    for (var quad = lane; quad < opened * BLOCK_QUADS; quad += LANES) {
        let token = token_at(list_at(task.open + quad / BLOCK_QUADS)) / BLOCK * BLOCK + quad % BLOCK_QUADS * 4u;
        let keys = visible_keys(token);
        visit(job, place(keys.x, token));
        visit(job, place(keys.y, token + 1u));
        visit(job, place(keys.z, token + 2u));
        visit(job, place(keys.w, token + 3u));
    }
}

fn sweep_list(job: u32, kept: Interval) {
    for (var index = lane; index < kept.listed; index += LANES) {
        visit(job, list_at(kept.list + index));
    }
}

// The narrow kernels sweep only lists.
fn sweep(job: u32, kept: Interval) {
    aim(kept);
    sweep_list(job, kept);
    if (WIDE || (WIDE_LEAD && job == JOB_COUNT_BINS)) && kept.dense != 0u {
        sweep_blocks(job, open_blocks(kept.floor));
    }
}

// Copies the interval's list, and its tokens in the open blocks, to another list. Returns how many
// there are, which may be more than fit.
fn gather(kept: Interval, opened: u32, list: u32, capacity: u32) -> u32 {
    query.list = list;
    query.capacity = capacity;
    aim(kept);
    begin_list();
    push_from_list(kept);
    if kept.dense != 0u {
        push_from_blocks(opened);
    }
    return end_list();
}

// If `weighed`, the mass kernel has summed the row already, and only the list is left.
fn sums_of(kept: Interval, scale: Scale, weighed: bool) -> Sums {
    var rest = kept;
    rest.dense = select(kept.dense, 0u, weighed);
    query.scale = scale;
    sweep(JOB_SUMS, rest);
    if weighed {
        for (var tile = lane; tile < header.tiles; tile += LANES) {
            gathered = combine(SUM_PAIR, gathered, vec4(list_at(task.masses + tile), U64_ZERO));
        }
    }
    let sums = reduce(SUM_PAIR, gathered);
    return Sums(sums.xy, sums.zw);
}
