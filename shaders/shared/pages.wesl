// The pool of history pages. Its stack lists the free pages from the index in STATE_PAGES_TAKEN on.
// Each entry is relative to the page with the same index, so a pool of zeros has every page free.

import package::abi::{PAGE, PAGE_WORDS, Pool};

fn pages_for(tokens: u32) -> u32 {
    return (tokens + PAGE - 1u) / PAGE;
}

fn nth_page(pool: Pool, index: u32) -> u32 {
    return pool.first_page + index * PAGE_WORDS;
}

// The address of the number of a page's holders beyond the first.
fn sharers_of(pool: Pool, page: u32) -> u32 {
    return pool.sharers + (page - pool.first_page) / PAGE_WORDS;
}
