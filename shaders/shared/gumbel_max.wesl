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
import package::shared::group::{row_group, row_hits, sieve_new};
import package::shared::interval::cut_at;
import package::shared::key::{Place, floor_of, key_at, token_at};
import package::shared::noise::{Noise, random_bits, score, token_noise};
import package::shared::quad::{is_inside, list_quad, load_place, quad_tokens, quads_in};
import package::shared::row::{Row, visible_place};
import package::shared::sweep::{Span, Sweep, blocks_reaching, load_span, open_batch, open_token, span_hits, sweep_new};
import package::shared::wide::{U64_ZERO, less64};
import package::shared::workgroup::{agreed, workgroup_float_sum, workgroup_max, workgroup_max64};

// The first bar lets this many scores pass on average, and one more each time that the rows of the
// dispatch grow by e. So all its rows have a score above their bar in 19 steps of 20.
const LEAST_PASSING = 3.0;
// Each further round lowers the bar by this many bits.
const BAR_STEP = 3.0;

// Frequent tokens have neighbouring ids, so a few threads find most of those that may reach the bar.
// They queue them here, for all threads to share. A listed token goes by its index.
var<workgroup> queue: array<u32, QUEUE>;
var<workgroup> queue_length: atomic<u32>;

// What a draw works from.
struct Drawing {
    row: Row,
    ceilings: u32,
    kept: Interval,
    scale: Scale,
    floats: FloatScale,
    noise: Noise,
}

fn drawing_new(row: Row, ceilings: u32, kept: Interval, scale: Scale, noise: Noise) -> Drawing {
    return Drawing(row, ceilings, cut_at(kept, floor_of(scale.near)), scale, float_scale_new(scale), noise);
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

fn block_bounds(drawing: Drawing, tile: u32, thread: u32) -> Bounds {
    let maxima = load_span(drawing.row.maxima, drawing.row.tiles, tile, thread);
    let ceilings = load_span(drawing.ceilings, drawing.row.tiles, tile, thread);
    let open = blocks_reaching(maxima, drawing.kept.floor, tile, thread) & low_bits(drawing.row.tiles - tile);
    let floats = drawing.floats;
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

fn listed_mass(drawing: Drawing, thread: u32) -> f32 {
    var weights = vec4(0.0);
    for (var index = thread; index < quads_in(drawing.kept.listed); index += THREADS) {
        let keys = list_quad(drawing.kept.list, drawing.kept.listed, index).keys;
        weights += float_weights(drawing.floats, keys, keys >= vec4(key_at(drawing.kept.floor)));
    }
    return float_sum4(weights);
}

// Tokens of this mass have 2^log_passing scores above it, on average.
fn bar_for(mass: f32, log_passing: f32) -> u32 {
    let noise = f32(64u - LOG_FRACTION_BITS) + log2(max(mass, 1.0) * log(2.0)) - log_passing;
    return FAR + u32(max(noise, 0.0) * f32(1u << FRACTION_BITS));
}

// The token at an index of the list, and then of the row.
fn nth_place(drawing: Drawing, index: u32) -> Place {
    var at: Place;
    if index < drawing.kept.listed {
        at = load_place(drawing.kept.list, index);
    } else {
        at = visible_place(drawing.row, index - drawing.kept.listed);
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
fn sift(drawing: Drawing, sweep: Sweep, group: u32, bar: u32) -> Cursor {
    let floor = key_at(drawing.kept.floor);
    var next = Cursor(group + THREADS, 4u * group, 0u);
    if group < quads_in(sweep.listed) {
        let quad = list_quad(sweep.list, sweep.listed, group);
        let at = drawing.ceilings + min(quad_tokens(quad), vec4(drawing.row.vocab - 1u)) / BLOCK;
        let ceilings = vec4(scratch[at.x], scratch[at.y], scratch[at.z], scratch[at.w]);
        next.hits = pack_flags((score_ceilings(drawing.floats, quad.keys, ceilings) >= vec4(bar)) & (quad.keys >= vec4(floor)), 0u);
    } else {
        let token = open_token(sweep, group);
        let least = least_contending_key(drawing.floats, scratch[drawing.ceilings + token / BLOCK], bar);
        next.first_index = drawing.kept.listed + token;
        next.hits = row_hits(row_group(drawing.row, token), sieve_new(max(least, floor)));
    }
    return next;
}

// Queues this thread's tokens until the batch ends or the queue is full.
fn fill_queue(drawing: Drawing, sweep: Sweep, start: Cursor, bar: u32) -> Cursor {
    var cursor = start;
    var slot = 0u;
    while ((cursor.hits != 0u) | (cursor.group < sweep.groups)) & (slot <= QUEUE) {
        if cursor.hits == 0u {
            cursor = sift(drawing, sweep, cursor.group, bar);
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

// Most tokens owe their block's ceiling to another, and their own random bits rule them out.
fn enter(drawing: Drawing, best: Contender, at: Place, bar: u32, thread: u32) -> Contender {
    let token = token_at(at);
    let ceiling = scratch[drawing.ceilings + token / BLOCK];
    let own_bits = random_bits(drawing.noise, STREAM_TOKEN + token).y;
    let distance = distance_of(drawing.scale, key_at(at));
    let most = score(distance, select(own_ceiling(own_bits), ceiling, token % BLOCK == ceiling % BLOCK));
    var entered = best;
    if (most >= bar) & is_inside(at, drawing.kept) {
        let range = (FAR - distance) + noise_range(token, ceiling, own_bits);
        // No two threads have the same low end.
        let low = (max(range.x, THREADS) / THREADS - 1u) * THREADS + thread;
        let wins = low > best.low;
        let others = max(best.others, select(range.y, best.high, wins));
        entered = Contender(select(best.at, at, wins), max(low, best.low), select(best.high, range.y, wins), others);
    }
    return entered;
}

// Scores each thread's contender exactly. If a thread has had two that may win, `is_exhaustive`
// has every token scored whose bound reaches `leading`.
fn exact_winner(drawing: Drawing, own: Place, leading: u32, is_exhaustive: bool, thread: u32) -> Place {
    let count = select(0u, drawing.kept.listed + drawing.kept.has_row * drawing.row.vocab, is_exhaustive);
    var best = U64_ZERO;
    var best_score = 0u;
    for (var index = thread; index < count + THREADS; index += THREADS) {
        var at = own;
        if index < count {
            at = nth_place(drawing, index);
        }
        if is_inside(at, drawing.kept) {
            let distance = distance_of(drawing.scale, key_at(at));
            if score(distance, scratch[drawing.ceilings + token_at(at) / BLOCK]) >= leading {
                let exact = score(distance, token_noise(drawing.noise, token_at(at)));
                best = select(best, at, (exact > best_score) | ((exact == best_score) & less64(best, at)));
                best_score = max(best_score, exact);
            }
        }
    }
    return workgroup_max64(select(U64_ZERO, best, best_score == workgroup_max(best_score, thread)), 0u, thread).xy;
}

// What the bar is guessed from. Without the tiles' masses, that of the block maxima serves.
struct Odds {
    log_passing: f32,
    has_tile_mass: bool,
    tile_mass: f32,
}

// `rows` are those that share the dispatch.
fn odds_new(rows: u32, has_tile_mass: bool, tile_mass: f32) -> Odds {
    return Odds(log2(LEAST_PASSING + log(f32(rows))), has_tile_mass, select(0.0, tile_mass, has_tile_mass));
}

// A round enters the tokens that reach a bar, which is guessed from the mass seen so far. If none of
// them is sure to score that much, another round has a lower bar.
fn gumbel_max(drawing: Drawing, odds: Odds, thread: u32) -> Place {
    var log_passing = odds.log_passing;
    var own: Contender;
    var own_mass = listed_mass(drawing, thread) + odds.tile_mass;
    var bounds: Bounds;
    var weighed_tiles = select(0u, NONE, odds.has_tile_mass);
    var leading = 0u;
    var known_score = 0u;
    var guess = 0u;
    var sweep = sweep_new(drawing.row, drawing.kept);
    var cursor: Cursor;
    var is_batch_done = true;
    loop {
        if thread == 0u {
            atomicStore(&queue_length, 0u);
        }
        if agreed(is_batch_done, thread) {
            if sweep.is_fresh & (sweep.tile < sweep.tiles) {
                bounds = block_bounds(drawing, sweep.tile, thread);
                own_mass += select(0.0, bounds.mass, sweep.tile >= weighed_tiles);
                weighed_tiles = max(weighed_tiles, sweep.tile + SPAN_TILES);
            }
            guess = bar_for(workgroup_float_sum(own_mass, thread), log_passing);
            sweep = open_batch(sweep, span_hits(bounds.scores, max(known_score, guess)), thread);
            cursor = Cursor(thread, 0u, 0u);
        }
        let bar = max(known_score, guess);
        cursor = fill_queue(drawing, sweep, cursor, bar);
        workgroupBarrier();
        let wanted = atomicLoad(&queue_length);
        for (var slot = thread; slot < min(wanted, QUEUE); slot += THREADS) {
            own = enter(drawing, own, nth_place(drawing, queue[slot]), bar, thread);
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
            sweep = sweep_new(drawing.row, drawing.kept);
        }
    }
    let is_ahead = own.low == leading;
    let doubt = select(u32(!is_ahead & (own.high >= leading)), 2u, own.others >= leading);
    var best = workgroup_max64(select(U64_ZERO, own.at, is_ahead), doubt, thread);
    if agreed(best.z != 0u, thread) {
        best = vec3(exact_winner(drawing, own.at, leading, best.z == 2u, thread), 0u);
    }
    return best.xy;
}
