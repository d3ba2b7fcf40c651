// The Gumbel draw over an interval of any size. A block's maximum and the ceiling on its noise
// bound the scores of its tokens, so few blocks are opened. Their contenders get a narrow range of
// scores each, and only ranges that overlap at the top call for exact scores.

import package::abi::{BLOCK, FAR, FRACTION_BITS, Interval, NONE, STREAM_TOKEN, THREADS};
import package::shared::bits::{component, has, pack_flags, unpack_flags};
import package::shared::buffers::scratch;
import package::shared::distance::{Scale, distance_of};
import package::shared::estimate::{FloatScale, float_scale_new, least_contending_key, noise_range, score_ceilings};
import package::shared::interval::{cut_at, scale_of};
import package::shared::key::{Place, floor_of, key_at, place, token_at};
import package::shared::noise::{Noise, random_bits, score, token_noise};
import package::shared::quad::{Quad, is_inside, lane_place, list_quad, quad_tokens, quads_in, row_quad};
import package::shared::row::{Row, raw_key, visible_from};
import package::shared::sweep::{
    Span, Sweep, blocks_reaching, load_span, open_batch, open_token, span_hits, span_max, sweep_new,
};
import package::shared::wide::{U64_ZERO, less64};
import package::shared::workgroup::{agreed, workgroup_max, workgroup_max64};

// The bar is first guessed as the least of this many groups' best bounds. About G ln G + G/2
// blocks pass, and on a peaked row about BLOCK have a bound above the winning score.
const GUESS_GROUPS = 16u;
// The first token scores this much but for a chance of 2^-8.
const LIKELY_SCORE = FAR + (3u << FRACTION_BITS);

var<workgroup> group_bounds: array<atomic<u32>, GUESS_GROUPS>;

// What a draw works from.
struct Drawing {
    row: Row,
    ceilings: u32,
    kept: Interval,
    scale: Scale,
    floats: FloatScale,
    noise: Noise,
}

// One thread's best token so far, the range of its score, and the most that its others can score.
struct Contender {
    at: Place,
    low: u32,
    high: u32,
    others: u32,
}

// The bounds of this thread's blocks in a span, or 0 for those that end before the floor.
fn block_bounds(drawing: Drawing, tile: u32, thread: u32) -> Span {
    let maxima = load_span(drawing.row.maxima, drawing.row.tiles, tile, thread);
    let ceilings = load_span(drawing.ceilings, drawing.row.tiles, tile, thread);
    let open = blocks_reaching(maxima, drawing.kept.floor, tile, thread);
    return Span(
        select(vec4(0u), score_ceilings(drawing.floats, maxima[0], ceilings[0]), unpack_flags(open, 0u)),
        select(vec4(0u), score_ceilings(drawing.floats, maxima[1], ceilings[1]), unpack_flags(open, 4u)),
        select(vec4(0u), score_ceilings(drawing.floats, maxima[2], ceilings[2]), unpack_flags(open, 8u)),
        select(vec4(0u), score_ceilings(drawing.floats, maxima[3], ceilings[3]), unpack_flags(open, 12u)),
    );
}

fn guess_bar(own_bound: u32, thread: u32) -> u32 {
    atomicStore(&group_bounds[thread % GUESS_GROUPS], 0u);
    workgroupBarrier();
    atomicMax(&group_bounds[thread % GUESS_GROUPS], own_bound);
    workgroupBarrier();
    let complement = select(0u, ~atomicLoad(&group_bounds[thread % GUESS_GROUPS]), thread < GUESS_GROUPS);
    return max(~workgroup_max(complement, thread), LIKELY_SCORE);
}

fn enter(drawing: Drawing, best: Contender, at: Place, ceiling: u32, thread: u32) -> Contender {
    let token = token_at(at);
    let noise = noise_range(token, ceiling, random_bits(drawing.noise, STREAM_TOKEN + token).y);
    let range = (FAR - distance_of(drawing.scale, key_at(at))) + noise;
    // No two threads have the same low end.
    let low = (max(range.x, THREADS) / THREADS - 1u) * THREADS + thread;
    let wins = low > best.low;
    let others = max(best.others, select(range.y, best.high, wins));
    return Contender(select(best.at, at, wins), max(low, best.low), select(best.high, range.y, wins), others);
}

// Enters the kept tokens of a batch's quad whose bounds reach the bar.
fn enter_quad(drawing: Drawing, best: Contender, sweep: Sweep, index: u32, bar: u32, thread: u32) -> Contender {
    var quad: Quad;
    var ceilings: vec4<u32>;
    var contends: vec4<bool>;
    if index < quads_in(sweep.listed) {
        quad = list_quad(sweep.list, sweep.listed, index);
        let at = drawing.ceilings + min(quad_tokens(quad), vec4(drawing.row.vocab - 1u)) / BLOCK;
        ceilings = vec4(scratch[at.x], scratch[at.y], scratch[at.z], scratch[at.w]);
        contends = score_ceilings(drawing.floats, quad.keys, ceilings) >= vec4(bar);
    } else {
        let token = open_token(sweep, index);
        quad = row_quad(drawing.row, token);
        ceilings = vec4(scratch[drawing.ceilings + token / BLOCK]);
        contends = quad.keys >= vec4(least_contending_key(drawing.floats, ceilings.x, bar));
    }
    var entered = best;
    let is_above_floor = quad.keys >= vec4(key_at(drawing.kept.floor));
    for (var hits = pack_flags(contends & is_above_floor, 0u); hits != 0u; hits &= hits - 1u) {
        let at = lane_place(quad, firstTrailingBit(hits));
        if is_inside(at, drawing.kept) {
            entered = enter(drawing, entered, at, component(ceilings, firstTrailingBit(hits)), thread);
        }
    }
    return entered;
}

// The token at an index of the list, and then of the row.
fn nth_place(drawing: Drawing, index: u32) -> Place {
    let token = index - drawing.kept.listed;
    var at = U64_ZERO;
    if index < drawing.kept.listed {
        at = Place(scratch[drawing.kept.list + 2u * index], scratch[drawing.kept.list + 2u * index + 1u]);
    } else if has(visible_from(drawing.row, token), 1u) {
        at = place(raw_key(drawing.row, token), token);
    }
    return at;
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

// A first round enters the tokens that reach a guessed bar. If none of them is sure to score that
// much, a second round has the best that one is sure of as its bar.
fn gumbel_max(row: Row, ceilings: u32, whole: Interval, noise: Noise, thread: u32) -> Place {
    let scale = scale_of(whole);
    let drawing = Drawing(row, ceilings, cut_at(whole, floor_of(scale.near)), scale, float_scale_new(scale), noise);
    var own: Contender;
    var bounds: Span;
    var bounded_tile = NONE;
    var leading = 0u;
    var is_guessing = true;
    var highest_guess = 0u;
    var least_bar = FAR;
    var sweep = sweep_new(row, whole);
    loop {
        if (sweep.tiles != 0u) & (sweep.tile != bounded_tile) {
            bounds = block_bounds(drawing, sweep.tile, thread);
            bounded_tile = sweep.tile;
        }
        let guess = select(0u, guess_bar(span_max(bounds), thread), is_guessing);
        let bar = max(max(leading, least_bar), guess);
        highest_guess = max(highest_guess, guess);
        sweep = open_batch(sweep, span_hits(bounds, bar), thread);
        for (var index = thread; index < sweep.quads; index += THREADS) {
            own = enter_quad(drawing, own, sweep, index, bar, thread);
        }
        leading = workgroup_max(own.low, thread);
        let is_over = sweep.tile >= sweep.tiles;
        let has_missed = is_guessing & (leading < highest_guess);
        if agreed(is_over & !has_missed, thread) {
            break;
        }
        if is_over {
            is_guessing = false;
            least_bar = max(least_bar, leading);
            own = Contender(U64_ZERO, 0u, 0u, 0u);
            sweep = sweep_new(row, whole);
        }
    }
    let leads = own.low == leading;
    let doubt = select(u32(!leads & (own.high >= leading)), 2u, own.others >= leading);
    var best = workgroup_max64(select(U64_ZERO, own.at, leads), doubt, thread);
    if agreed(best.z != 0u, thread) {
        best = vec3(exact_winner(drawing, own.at, leading, best.z == 2u, thread), 0u);
    }
    return best.xy;
}
