// A match of the n-gram drafter is a word: its length, above the index of the token that follows it.
// The highest is the latest of the longest.


const MATCH_INDEX_BITS = 20u;
