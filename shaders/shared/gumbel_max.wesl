// The Gumbel draw over an interval of any size. A block's maximum and the ceiling on its noise
// bound the scores of its tokens, so few blocks are opened and few tokens are scored.

import package::abi::{BLOCK, CONTENDERS, FAR, FRACTION_BITS, Interval, THREADS};
import package::shared::bits::{pack_flags, unpack_flags};
import package::shared::buffers::scratch;
import package::shared::distance::{Scale, distance_of};
import package::shared::estimate::{FloatScale, float_scale_new, score_ceilings};
import package::shared::interval::{cut_at, scale_of};
import package::shared::key::{Place, floor_of, key_at, token_at};
import package::shared::noise::{Noise, score, token_noise};
import package::shared::quad::{Quad, are_kept, lane_place, quad_tokens};
import package::shared::row::Row;
import package::shared::sweep::{
    Span, batch_quad, blocks_reaching, is_swept, load_span, open_batch, span_hits, span_max, sweep_new,
};
import package::shared::wide::{U64_ZERO, less64};
import package::shared::workgroup::{agreed, workgroup_max, workgroup_max64};

// The bar is first guessed as the least of this many groups' best bounds. About G ln G + G/2
// blocks pass, and on a peaked row about BLOCK have a bound above the winning score.
const GUESS_GROUPS = 16u;
// The first token scores this much but for a chance of 2^-8.
const LIKELY_SCORE = FAR + (3u << FRACTION_BITS);

var<workgroup> group_bounds: array<atomic<u32>, GUESS_GROUPS>;
var<workgroup> contenders: array<Place, CONTENDERS>;
var<workgroup> contender_count: atomic<u32>;

struct Scored {
    score: u32,
    at: Place,
}

fn better(best: Scored, at: Place, scale: Scale, noise: Noise) -> Scored {
    let own = score(distance_of(scale, key_at(at)), token_noise(noise, token_at(at)));
    let wins = (own > best.score) | ((own == best.score) & less64(best.at, at));
    return Scored(max(own, best.score), select(best.at, at, wins));
}

// The bounds of this thread's blocks in a span, or 0 for those that end before `floor`.
fn block_bounds(row: Row, ceilings: u32, floats: FloatScale, floor: Place, tile: u32, thread: u32) -> Span {
    let maxima = load_span(row.maxima, row.tiles, tile, thread);
    let noises = load_span(ceilings, row.tiles, tile, thread);
    let open = blocks_reaching(maxima, floor, tile, thread);
    return Span(
        select(vec4(0u), score_ceilings(floats, maxima[0], noises[0]), unpack_flags(open, 0u)),
        select(vec4(0u), score_ceilings(floats, maxima[1], noises[1]), unpack_flags(open, 4u)),
        select(vec4(0u), score_ceilings(floats, maxima[2], noises[2]), unpack_flags(open, 8u)),
        select(vec4(0u), score_ceilings(floats, maxima[3], noises[3]), unpack_flags(open, 12u)),
    );
}

fn guess_bar(own_bound: u32, thread: u32) -> u32 {
    if thread < GUESS_GROUPS {
        atomicStore(&group_bounds[thread], 0u);
    }
    workgroupBarrier();
    atomicMax(&group_bounds[thread % GUESS_GROUPS], own_bound);
    workgroupBarrier();
    var complement = 0u;
    if thread < GUESS_GROUPS {
        complement = ~atomicLoad(&group_bounds[thread]);
    }
    return max(~workgroup_max(complement, thread), LIKELY_SCORE);
}

// A bit for each kept token of a quad whose bound reaches the bar.
fn contending(quad: Quad, kept: Interval, ceilings: u32, floats: FloatScale, bar: u32) -> u32 {
    let is_kept = are_kept(quad, kept);
    var hits = 0u;
    if any(is_kept) {
        let at = ceilings + select(vec4(0u), quad_tokens(quad) / BLOCK, is_kept);
        let noises = vec4(scratch[at.x], scratch[at.y], scratch[at.z], scratch[at.w]);
        hits = pack_flags(is_kept & (score_ceilings(floats, quad.keys, noises) >= vec4(bar)), 0u);
    }
    return hits;
}

// A first round scores the tokens that reach a guessed bar. If none of them does, a second takes
// their best score as its bar.
fn gumbel_max(row: Row, ceilings: u32, whole: Interval, noise: Noise, thread: u32) -> Place {
    let scale = scale_of(whole);
    let floats = float_scale_new(scale);
    let kept = cut_at(whole, floor_of(scale.near));
    var best = Scored(0u, kept.first);
    var leading = 0u;
    var guesses = true;
    loop {
        var highest_bar = 0u;
        var sweep = sweep_new(row, kept);
        loop {
            var bounds: Span;
            if sweep.tiles != 0u {
                bounds = block_bounds(row, ceilings, floats, kept.floor, sweep.tile, thread);
            }
            var bar = max(leading, FAR);
            if guesses {
                bar = max(bar, guess_bar(span_max(bounds), thread));
                highest_bar = max(highest_bar, bar);
            }
            if thread == 0u {
                atomicStore(&contender_count, 0u);
            }
            sweep = open_batch(sweep, span_hits(bounds, bar), thread);
            for (var index = thread; index < sweep.quads; index += THREADS) {
                let quad = batch_quad(sweep, row, index);
                for (var hits = contending(quad, kept, ceilings, floats, bar); hits != 0u; hits &= hits - 1u) {
                    let at = lane_place(quad, firstTrailingBit(hits));
                    let slot = atomicAdd(&contender_count, 1u);
                    if slot < CONTENDERS {
                        contenders[slot] = at;
                    } else {
                        best = better(best, at, scale, noise);
                    }
                }
            }
            workgroupBarrier();
            let waiting = min(atomicLoad(&contender_count), CONTENDERS);
            for (var slot = thread; slot < waiting; slot += THREADS) {
                best = better(best, contenders[slot], scale, noise);
            }
            leading = workgroup_max(best.score, thread);
            if is_swept(sweep, thread) {
                break;
            }
        }
        if agreed(leading >= highest_bar, thread) {
            break;
        }
        guesses = false;
    }
    return workgroup_max64(select(U64_ZERO, best.at, best.score == leading), 0u, thread).xy;
}
