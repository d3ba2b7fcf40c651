// The Gumbel draw over an interval of any size. A block's maximum and the ceiling on its noise
// bound the scores of its tokens, so few blocks are opened. Their contenders get a narrow range of
// scores each, and only ranges that overlap at the top call for exact scores.

import package::abi::{
    BLOCK, FAR, FRACTION_BITS, Interval, LOG_FRACTION_BITS, NONE, QUEUE, SPAN_TILES, STREAM_TOKEN, THREADS,
};
import package::shared::bits::{float_sum4, low_bits, pack_flags, unpack_flags};
import package::shared::buffers::scratch;
import package::shared::distance::{Scale, distance_of};
import package::shared::estimate::{
    FloatScale, float_scale_new, float_weights, least_contending_key, noise_range, own_ceiling, score_ceilings,
};
import package::shared::group::{row_group, row_hits, threshold_new};
import package::shared::interval::cut_at;
import package::shared::key::{Place, floor_of, key_at, token_at};
import package::shared::noise::{Noise, random_bits, score, token_noise};
import package::shared::quad::{is_inside, list_keys, list_quad, load_place, quad_tokens, quads_in};
import package::shared::row::{Row, visible_place};
import package::shared::sweep::{Span, Sweep, blocks_reaching, load_span, open_batch, open_token, span_hits, sweep_new};
import package::shared::wide::{U64_ZERO, less64};
import package::shared::workgroup::{agreed, workgroup_float_sum, workgroup_max, workgroup_max64};

// The bar is the score that a token must be able to reach to be looked at. The first bar lets this many
// scores pass on average, plus the natural log of the dispatch's rows. So in 19 steps of 20, every row
// has a score above its first bar.
const LEAST_PASSING = 3.0;
// Each further round lowers the bar by this many bits.
const BAR_STEP = 3.0;

// Frequent tokens have neighbouring ids, so a few threads find most of those that may reach the bar.
// They queue them here, for all threads to share. A listed token goes by its index.
var<workgroup> queue: array<u32, QUEUE>;
var<workgroup> queue_length: atomic<u32>;

// What a draw works from.
struct DrawInputs {
    row: Row,
    ceilings: u32,
    kept: Interval,
    scale: Scale,
    floats: FloatScale,
    noise: Noise,
}

fn draw_inputs_new(row: Row, ceilings: u32, kept: Interval, scale: Scale, noise: Noise) -> DrawInputs {
    return DrawInputs(row, ceilings, cut_at(kept, floor_of(scale.near)), scale, float_scale_new(scale), noise);
}

// One thread's best token so far, the range of its score, and the most that its others can score.
struct Contender {
    at: Place,
    low: u32,
    high: u32,
    others: u32,
}

// The bounds on the scores of this thread's blocks in a span, or 0 for those that end before the
// floor, and the mass of their maxima.
struct Bounds {
    scores: Span,
    mass: f32,
}

fn block_bounds(inputs: DrawInputs, tile: u32, thread: u32) -> Bounds {
    let maxima = load_span(inputs.row.maxima, inputs.row.tiles, tile, thread);
    let ceilings = load_span(inputs.ceilings, inputs.row.tiles, tile, thread);
    let open = blocks_reaching(maxima, inputs.kept.floor, tile, thread) & low_bits(inputs.row.tiles - tile);
    let floats = inputs.floats;
    let scores = Span(
        select(vec4(0u), score_ceilings(floats, maxima[0], ceilings[0]), unpack_flags(open, 0u)),
        select(vec4(0u), score_ceilings(floats, maxima[1], ceilings[1]), unpack_flags(open, 4u)),
        select(vec4(0u), score_ceilings(floats, maxima[2], ceilings[2]), unpack_flags(open, 8u)),
        select(vec4(0u), score_ceilings(floats, maxima[3], ceilings[3]), unpack_flags(open, 12u)),
    );
    let weights = float_weights(floats, maxima[0], unpack_flags(open, 0u)) + float_weights(floats, maxima[1], unpack_flags(open, 4u))
        + float_weights(floats, maxima[2], unpack_flags(open, 8u)) + float_weights(floats, maxima[3], unpack_flags(open, 12u));
    return Bounds(scores, float_sum4(weights));
}

fn listed_mass(inputs: DrawInputs, thread: u32) -> f32 {
    var weights = vec4(0.0);
    for (var index = thread; index < quads_in(inputs.kept.listed); index += THREADS) {
        let keys = list_keys(inputs.kept.list, inputs.kept.listed, index);
        weights += float_weights(inputs.floats, keys, keys >= vec4(key_at(inputs.kept.floor)));
    }
    return float_sum4(weights);
}

// Tokens of this mass have 2^log_passing scores above it, on average.
fn bar_for(mass: f32, log_passing: f32) -> u32 {
    let noise = f32(64u - LOG_FRACTION_BITS) + log2(max(mass, 1.0) * log(2.0)) - log_passing;
    return FAR + u32(max(noise, 0.0) * f32(1u << FRACTION_BITS));
}

// The token at an index of the list, and then of the row.
fn nth_place(inputs: DrawInputs, index: u32) -> Place {
    var at: Place;
    if index < inputs.kept.listed {
        at = load_place(inputs.kept.list, index);
    } else {
        at = visible_place(inputs.row, index - inputs.kept.listed);
    }
    return at;
}

// Where a thread stands in a batch: its next group, and what it has yet to queue of the last.
struct Cursor {
    group: u32,
    first_index: u32,
    hits: u32,
}

// Moves to the tokens of the next group whose bounds reach the bar.
fn next_hits(inputs: DrawInputs, sweep: Sweep, group: u32, bar: u32) -> Cursor {
    let floor = key_at(inputs.kept.floor);
    var next = Cursor(group + THREADS, 4u * group, 0u);
    if group < quads_in(sweep.listed) {
        let quad = list_quad(sweep.list, sweep.listed, group);
        let at = inputs.ceilings + min(quad_tokens(quad), vec4(inputs.row.vocab - 1u)) / BLOCK;
        let ceilings = vec4(scratch[at.x], scratch[at.y], scratch[at.z], scratch[at.w]);
        next.hits = pack_flags((score_ceilings(inputs.floats, quad.keys, ceilings) >= vec4(bar)) & (quad.keys >= vec4(floor)), 0u);
    } else {
        let token = open_token(sweep, group);
        let least = least_contending_key(inputs.floats, scratch[inputs.ceilings + token / BLOCK], bar);
        next.first_index = inputs.kept.listed + token;
        next.hits = row_hits(row_group(inputs.row, token), threshold_new(max(least, floor)));
    }
    return next;
}

// Queues this thread's tokens until the batch ends or the queue is full.
fn fill_queue(inputs: DrawInputs, sweep: Sweep, start: Cursor, bar: u32) -> Cursor {
    var cursor = start;
    var slot = 0u;
    while ((cursor.hits != 0u) | (cursor.group < sweep.groups)) & (slot <= QUEUE) {
        if cursor.hits == 0u {
            cursor = next_hits(inputs, sweep, cursor.group, bar);
        }
        if cursor.hits != 0u {
            slot = atomicAdd(&queue_length, countOneBits(cursor.hits));
            for (; (cursor.hits != 0u) & (slot < QUEUE); slot++) {
                queue[slot] = cursor.first_index + firstTrailingBit(cursor.hits);
                cursor.hits &= cursor.hits - 1u;
            }
            slot += u32(cursor.hits != 0u);
        }
    }
    return cursor;
}

// A block's noise bound belongs to one of its 32 tokens, so it is usually too high for this one. The
// token's own random bits give a tighter bound, which rules most tokens out.
fn consider(inputs: DrawInputs, best: Contender, at: Place, bar: u32, thread: u32) -> Contender {
    let token = token_at(at);
    let ceiling = scratch[inputs.ceilings + token / BLOCK];
    let own_bits = random_bits(inputs.noise, STREAM_TOKEN + token).y;
    let distance = distance_of(inputs.scale, key_at(at));
    let most = score(distance, select(own_ceiling(own_bits), ceiling, token % BLOCK == ceiling % BLOCK));
    var updated = best;
    if (most >= bar) & is_inside(at, inputs.kept) {
        let range = (FAR - distance) + noise_range(token, ceiling, own_bits);
        // No two threads have the same low end.
        let low = (max(range.x, THREADS) / THREADS - 1u) * THREADS + thread;
        let wins = low > best.low;
        let others = max(best.others, select(range.y, best.high, wins));
        updated = Contender(select(best.at, at, wins), max(low, best.low), select(best.high, range.y, wins), others);
    }
    return updated;
}

// Scores each thread's contender exactly. If a thread has had two that may win, `is_exhaustive`
// has every token scored whose bound reaches `leading`.
fn exact_winner(inputs: DrawInputs, own: Place, leading: u32, is_exhaustive: bool, thread: u32) -> Place {
    let count = select(0u, inputs.kept.listed + inputs.kept.has_row * inputs.row.vocab, is_exhaustive);
    var best = U64_ZERO;
    var best_score = 0u;
    for (var index = thread; index < count + THREADS; index += THREADS) {
        var at = own;
        if index < count {
            at = nth_place(inputs, index);
        }
        if is_inside(at, inputs.kept) {
            let distance = distance_of(inputs.scale, key_at(at));
            if score(distance, scratch[inputs.ceilings + token_at(at) / BLOCK]) >= leading {
                let exact = score(distance, token_noise(inputs.noise, token_at(at)));
                best = select(best, at, (exact > best_score) | ((exact == best_score) & less64(best, at)));
                best_score = max(best_score, exact);
            }
        }
    }
    return workgroup_max64(select(U64_ZERO, best, best_score == workgroup_max(best_score, thread)), 0u, thread).xy;
}

// The mass from which the bar is guessed: the tiles' if the scan weighed them, or else the block maxima's.
struct MassEstimate {
    log_passing: f32,
    has_tile_mass: bool,
    tile_mass: f32,
}

// `rows` are those that share the dispatch.
fn mass_estimate_new(rows: u32, has_tile_mass: bool, tile_mass: f32) -> MassEstimate {
    return MassEstimate(log2(LEAST_PASSING + log(f32(rows))), has_tile_mass, select(0.0, tile_mass, has_tile_mass));
}

// A round scores the tokens that may reach the bar. If none of them is sure to score that much,
// another round has a lower bar.
fn gumbel_max(inputs: DrawInputs, estimate: MassEstimate, thread: u32) -> Place {
    var log_passing = estimate.log_passing;
    var own: Contender;
    var own_mass = listed_mass(inputs, thread) + estimate.tile_mass;
    var bounds: Bounds;
    var weighed_tiles = select(0u, NONE, estimate.has_tile_mass);
    var leading = 0u;
    var known_score = 0u;
    var guess = 0u;
    var sweep = sweep_new(inputs.row, inputs.kept);
    var cursor: Cursor;
    var is_batch_done = true;
    loop {
        if thread == 0u {
            atomicExchange(&queue_length, 0u);
        }
        if agreed(is_batch_done, thread) {
            if sweep.is_fresh & (sweep.tile < sweep.tiles) {
                bounds = block_bounds(inputs, sweep.tile, thread);
                own_mass += select(0.0, bounds.mass, sweep.tile >= weighed_tiles);
                weighed_tiles = max(weighed_tiles, sweep.tile + SPAN_TILES);
            }
            guess = bar_for(workgroup_float_sum(own_mass, thread), log_passing);
            sweep = open_batch(sweep, span_hits(bounds.scores, max(known_score, guess)), thread);
            cursor = Cursor(thread, 0u, 0u);
        }
        let bar = max(known_score, guess);
        cursor = fill_queue(inputs, sweep, cursor, bar);
        workgroupBarrier();
        let wanted = atomicLoad(&queue_length);
        for (var slot = thread; slot < min(wanted, QUEUE); slot += THREADS) {
            own = consider(inputs, own, nth_place(inputs, queue[slot]), bar, thread);
        }
        leading = workgroup_max(own.low, thread);
        known_score = max(known_score, leading);
        is_batch_done = wanted <= QUEUE;
        let is_over = is_batch_done & (sweep.tile >= sweep.tiles);
        if agreed(is_over & ((known_score >= guess) | (guess == FAR)), thread) {
            break;
        }
        if is_over {
            log_passing += BAR_STEP;
            own = Contender(U64_ZERO, 0u, 0u, 0u);
            sweep = sweep_new(inputs.row, inputs.kept);
        }
    }
    let is_ahead = own.low == leading;
    let doubt = select(u32(!is_ahead & (own.high >= leading)), 2u, own.others >= leading);
    var best = workgroup_max64(select(U64_ZERO, own.at, is_ahead), doubt, thread);
    if agreed(best.z != 0u, thread) {
        best = vec3(exact_winner(inputs, own.at, leading, best.z == 2u, thread), 0u);
    }
    return best.xy;
}
