// Bounds on an interval's first k tokens, for any k.

import package::abi::{BLOCK, ID_SHIFT, Interval, THREADS};
import package::shared::bits::LANES;
import package::shared::buffers::scratch;
import package::shared::key::Place;
import package::shared::quad::{Quad, list_quad, quads_in};
import package::shared::radix::{clear_bins, count_in_bins, narrow, search_new};
import package::shared::row::Row;
import package::shared::sweep::{BLOCK_QUADS, batch_quad, is_swept, next_batch, sweep_new};
import package::shared::wide::U64;
import package::shared::workgroup::agreed;

// A floor that keeps the first `k` tokens, and at most `slack` more.
fn floor_of_first(row: Row, kept: Interval, k: u32, slack: u32, thread: u32) -> Place {
    var search = search_new(kept.floor, kept.first, U64(k, 0u));
    loop {
        clear_bins(thread);
        var sweep = sweep_new(row, kept);
        loop {
            sweep = next_batch(sweep, row, search.low, thread);
            for (var index = thread; index < sweep.quads; index += THREADS) {
                let quad = batch_quad(sweep, row, index);
                count_in_bins(search, quad, quad.ids != vec4(kept.excluded));
            }
            if is_swept(sweep, thread) {
                break;
            }
        }
        search = narrow(search, false, slack, thread);
        if agreed(search.is_done, thread) {
            break;
        }
    }
    return search.low;
}

// The maxima of four blocks, each at the last place that its token can have.
fn maxima_quad(row: Row, index: u32) -> Quad {
    let at = row.maxima + 4u * index;
    let last_tokens = (vec4(4u * index) + LANES) * BLOCK + (BLOCK - 1u);
    return Quad(~last_tokens << vec4(ID_SHIFT), vec4(scratch[at], scratch[at + 1u], scratch[at + 2u], scratch[at + 3u]));
}

// A floor that keeps the first `k` tokens of a whole row, found without reading it: if k maxima
// and listed tokens reach a place, so do k tokens.
fn floor_from_maxima(row: Row, kept: Interval, k: u32, thread: u32) -> Place {
    let listed_quads = quads_in(kept.listed);
    let quads = listed_quads + kept.has_row * row.tiles * (THREADS / 4u);
    var search = search_new(kept.floor, kept.first, U64(k, 0u));
    loop {
        clear_bins(thread);
        for (var index = thread; index < quads; index += THREADS) {
            var quad: Quad;
            if index < listed_quads {
                quad = list_quad(kept.list, kept.listed, index);
            } else {
                quad = maxima_quad(row, index - listed_quads);
            }
            count_in_bins(search, quad, vec4(true));
        }
        // Up to a round of quads more costs less than another pass.
        search = narrow(search, false, THREADS / BLOCK_QUADS, thread);
        if agreed(search.is_done, thread) {
            break;
        }
    }
    return search.low;
}
