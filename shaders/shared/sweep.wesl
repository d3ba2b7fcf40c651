// One workgroup goes through an interval's tokens in batches: its list, and the row's blocks that
// can matter. Each thread takes every THREADS-th group of a batch.
//
//     var sweep = sweep_new(row, kept);
//     loop {
//         sweep = next_batch(sweep, row, kept.floor, thread);
//         for (var index = thread; index < sweep.groups; index += THREADS) { batch_group(sweep, row, index) }
//         if is_swept(sweep, thread) { break; }
//     }

import package::abi::{BLOCK, Interval, OPEN_BLOCKS, SPAN_TILES, THREADS};
import package::shared::bits::{LANES, low_bits, max4, pack_flags};
import package::shared::buffers::scratch;
import package::shared::group::{GROUP, Group, list_group, row_group};
import package::shared::key::{Place, key_at, token_at};
import package::shared::quad::quads_in;
import package::shared::row::Row;
import package::shared::workgroup::agreed;

const BLOCK_GROUPS = BLOCK / GROUP;

@if(TOP_K) const BATCH_BLOCKS = OPEN_BLOCKS / 4u;
@elif(GATHER) const BATCH_BLOCKS = OPEN_BLOCKS / 2u;
@else const BATCH_BLOCKS = OPEN_BLOCKS;

var<workgroup> open_blocks: array<u32, BATCH_BLOCKS>;
var<workgroup> open_count: atomic<u32>;

// A word for this thread's block in each tile of a span. Tiles past the last repeat it.
alias Span = array<vec4<u32>, SPAN_TILES / 4u>;

fn span_quad(words: u32, tiles: u32, first_tile: u32) -> vec4<u32> {
    let at = words + min(vec4(first_tile) + LANES, vec4(tiles - 1u)) * THREADS;
    return vec4(scratch[at.x], scratch[at.y], scratch[at.z], scratch[at.w]);
}

fn load_span(words: u32, tiles: u32, first_tile: u32, thread: u32) -> Span {
    let own = words + thread;
    return Span(
        span_quad(own, tiles, first_tile), span_quad(own, tiles, first_tile + 4u),
        span_quad(own, tiles, first_tile + 8u), span_quad(own, tiles, first_tile + 12u),
    );
}

fn span_max(span: Span) -> u32 {
    return max4(max(max(span[0], span[1]), max(span[2], span[3])));
}

// A bit for each tile whose word is at least `least`.
fn span_hits(span: Span, least: u32) -> u32 {
    let bound = vec4(least);
    return pack_flags(span[0] >= bound, 0u) | pack_flags(span[1] >= bound, 4u)
        | pack_flags(span[2] >= bound, 8u) | pack_flags(span[3] >= bound, 12u);
}

// A bit for each of this thread's blocks that may have a token at `floor` or before it.
fn blocks_reaching(maxima: Span, floor: Place, first_tile: u32, thread: u32) -> u32 {
    var hits = span_hits(maxima, key_at(floor));
    // Among equal logits, blocks past the floor's own have none.
    if floor.x != 0u {
        let tiles_until = (token_at(floor) / BLOCK + THREADS - thread) / THREADS;
        hits &= span_hits(maxima, key_at(floor) + 1u) | low_bits(tiles_until - min(first_tile, tiles_until));
    }
    return hits;
}

struct Sweep {
    list: u32,
    // The listed tokens of this batch, and those left for the next.
    listed: u32,
    unread: u32,
    // The span in hand, the end of the last, and whether its blocks are yet to be chosen.
    tile: u32,
    tiles: u32,
    is_fresh: bool,
    // This thread's chosen blocks that no batch has had room for.
    hits: u32,
    groups: u32,
}

fn sweep_new(row: Row, kept: Interval) -> Sweep {
    return Sweep(kept.list, 0u, kept.listed, 0u, row.tiles * kept.has_row, true, 0u, 0u);
}

// One of several workgroups' shares of a sweep: a run of tiles, and for the first the list.
fn sweep_part(row: Row, kept: Interval, part: u32, parts: u32) -> Sweep {
    var sweep = sweep_new(row, kept);
    sweep.unread = select(0u, kept.listed, part == 0u);
    sweep.tile = sweep.tiles * part / parts;
    sweep.tiles = sweep.tiles * (part + 1u) / parts;
    return sweep;
}

// Makes a batch. `hits` chooses this thread's blocks if the span is fresh.
fn open_batch(sweep: Sweep, hits: u32, thread: u32) -> Sweep {
    var left = select(sweep.hits, hits & low_bits(sweep.tiles - sweep.tile), sweep.is_fresh);
    if thread == 0u {
        atomicExchange(&open_count, 0u);
    }
    workgroupBarrier();
    if left != 0u {
        var slot = atomicAdd(&open_count, countOneBits(left));
        while (left != 0u) & (slot < BATCH_BLOCKS) {
            open_blocks[slot] = (sweep.tile + firstTrailingBit(left)) * THREADS + thread;
            left &= left - 1u;
            slot++;
        }
    }
    workgroupBarrier();
    let wanted = atomicLoad(&open_count);
    let fits = wanted <= BATCH_BLOCKS;
    let groups = quads_in(sweep.unread) + min(wanted, BATCH_BLOCKS) * BLOCK_GROUPS;
    return Sweep(sweep.list, sweep.unread, 0u, sweep.tile + select(0u, SPAN_TILES, fits), sweep.tiles, fits, left, groups);
}

fn next_batch(sweep: Sweep, row: Row, floor: Place, thread: u32) -> Sweep {
    var hits = 0u;
    if sweep.is_fresh & (sweep.tile < sweep.tiles) {
        hits = blocks_reaching(load_span(row.maxima, row.tiles, sweep.tile, thread), floor, sweep.tile, thread);
    }
    return open_batch(sweep, hits, thread);
}

// The first token of a batch's group that lies in the row.
fn open_token(sweep: Sweep, index: u32) -> u32 {
    let item = index - quads_in(sweep.listed);
    return open_blocks[item / BLOCK_GROUPS] * BLOCK + item % BLOCK_GROUPS * GROUP;
}

fn batch_group(sweep: Sweep, row: Row, index: u32) -> Group {
    var group: Group;
    if index < quads_in(sweep.listed) {
        group = list_group(sweep.list, sweep.listed, index);
    } else {
        group = row_group(row, open_token(sweep, index));
    }
    return group;
}

// Also waits until every thread is done with the batch.
fn is_swept(sweep: Sweep, thread: u32) -> bool {
    return agreed(sweep.tile >= sweep.tiles, thread);
}
