// Changing the pages that a sequence holds. All threads make each call.
//
// Only leading pages are shared, and nobody writes to them. A sequence's last page is its own.

import package::abi::{
    NONE, PAGE_WORDS, PROGRESS_LENGTH, PROGRESS_PAGES, PROGRESS_SHARED_PAGES, Pool, SEQUENCE_RECORD_WORDS,
    STATE_PAGES_TAKEN, THREADS,
};
import package::shared::pages::{nth_page, pages_for, sharers_of};
import package::shared::workgroup::agreed;

// A command reads what other threads wrote for the one before, which only atomics make safe everywhere.
@group(1) @binding(0) var<storage, read_write> atomic_state: array<atomic<u32>>;

fn read_word(address: u32) -> u32 {
    return atomicLoad(&atomic_state[address]);
}

fn write_word(address: u32, word: u32) {
    atomicStore(&atomic_state[address], word);
}

fn table_entry(sequence: u32, index: u32) -> u32 {
    return sequence + SEQUENCE_RECORD_WORDS + index;
}

fn stacked_page(pool: Pool, index: u32) -> u32 {
    return nth_page(pool, index) + read_word(pool.stack + index);
}

// Its last holder puts a page back on the stack.
fn release_page(pool: Pool, page: u32) {
    let sharers = read_word(sharers_of(pool, page));
    if sharers == 0u {
        let index = atomicSub(&atomic_state[STATE_PAGES_TAKEN], 1u) - 1u;
        write_word(pool.stack + index, page - nth_page(pool, index));
    } else {
        write_word(sharers_of(pool, page), sharers - 1u);
    }
}

// Gives the sequence all that it lacks of `wanted` pages, or none.
fn claim_pages(pool: Pool, sequence: u32, wanted: u32, thread: u32) {
    let held = read_word(sequence + PROGRESS_PAGES);
    let taken = read_word(STATE_PAGES_TAKEN);
    let lacking = max(wanted, held) - held;
    let count = select(0u, lacking, taken + lacking <= pool.pages);
    for (var index = thread; index < count; index += THREADS) {
        write_word(table_entry(sequence, held + index), stacked_page(pool, taken + index));
    }
    storageBarrier();
    if thread == 0u {
        write_word(sequence + PROGRESS_PAGES, held + count);
        write_word(STATE_PAGES_TAKEN, taken + count);
    }
}

// Makes the pages from index `first` on the sequence's own, the last one first, while the pool lasts.
fn unshare_pages(pool: Pool, sequence: u32, first: u32, thread: u32) {
    loop {
        let count = read_word(sequence + PROGRESS_SHARED_PAGES);
        let entry = table_entry(sequence, max(count, 1u) - 1u);
        let original = read_word(entry);
        let taken = read_word(STATE_PAGES_TAKEN);
        let is_due = count > first;
        let sharers = read_word(sharers_of(pool, select(pool.first_page, original, is_due)));
        if agreed(!is_due | ((sharers != 0u) & (taken == pool.pages)), thread) {
            break;
        }
        let copy = stacked_page(pool, min(taken, pool.pages - 1u));
        for (var word = thread; (sharers != 0u) & (word < PAGE_WORDS); word += THREADS) {
            write_word(copy + word, read_word(original + word));
        }
        storageBarrier();
        if thread == 0u {
            write_word(sequence + PROGRESS_SHARED_PAGES, count - 1u);
            if sharers != 0u {
                write_word(entry, copy);
                write_word(sharers_of(pool, original), sharers - 1u);
                write_word(STATE_PAGES_TAKEN, taken + 1u);
            }
        }
        storageBarrier();
    }
}

// Gives up the pages that neither the history nor `floor` needs, or all if `floor` is NONE. Then
// makes those from `first_own` on the sequence's own.
fn shrink_pages(pool: Pool, sequence: u32, floor: u32, first_own: u32, thread: u32) {
    let held = read_word(sequence + PROGRESS_PAGES);
    let shared_pages = read_word(sequence + PROGRESS_SHARED_PAGES);
    let needed = max(pages_for(read_word(sequence + PROGRESS_LENGTH)), min(shared_pages, first_own) + 1u);
    let kept = select(min(max(needed, floor), held), 0u, floor == NONE);
    for (var index = kept + thread; index < held; index += THREADS) {
        release_page(pool, read_word(table_entry(sequence, index)));
    }
    storageBarrier();
    if thread == 0u {
        write_word(sequence + PROGRESS_PAGES, kept);
        write_word(sequence + PROGRESS_SHARED_PAGES, min(shared_pages, kept));
    }
    storageBarrier();
    unshare_pages(pool, sequence, min(first_own, max(kept, 1u) - 1u), thread);
}

// Gives a child the pages of its parent's history. Shrinking it afterwards copies the last.
fn share_pages(pool: Pool, child: u32, parent: u32, thread: u32) {
    let filled = pages_for(read_word(parent + PROGRESS_LENGTH));
    let count = max(filled, read_word(parent + PROGRESS_SHARED_PAGES) + 1u);
    for (var index = thread; index < count; index += THREADS) {
        let page = read_word(table_entry(parent, index));
        write_word(table_entry(child, index), page);
        atomicAdd(&atomic_state[sharers_of(pool, page)], 1u);
    }
    storageBarrier();
    if thread == 0u {
        write_word(parent + PROGRESS_SHARED_PAGES, count - 1u);
        write_word(child + PROGRESS_SHARED_PAGES, count);
        write_word(child + PROGRESS_PAGES, count);
    }
}
