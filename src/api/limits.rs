//! Sizes past which a call is refused with [`Error::Limit`](crate::Error::Limit).
//!
//! They hold together in one request, and [`Config`](crate::Config) sets what all requests share.
//! A later release may raise them.

/// Tokens in the vocabulary.
pub const VOCAB: u32 = 1 << 20;
/// Sequences in one sampler.
pub const SEQUENCES: u32 = 16_384;
/// Rows of logits in one step.
pub const ROWS: u32 = 16_384;
/// Tokens of history in one sequence, prompt included.
pub const HISTORY: u32 = 262_144;
/// Stages in a chain.
pub const STAGES: u32 = 16;
/// Draft tokens for one sequence in one step, in a line or a tree.
pub const DRAFTS: u32 = 64;
/// Tokens that one row proposes.
pub const PROPOSALS: u32 = 64;
/// The longest run that the n-gram drafter matches.
pub const DRAFTER_NGRAM: u32 = 32;
/// Ids that one draw scores.
pub const SCORES: u32 = 128;
/// The first tokens that a ranked score lists.
pub const SCORED_TOP: u32 = 2048;
/// Tokens with a bias.
pub const BIASES: u32 = 65_536;
/// Stop tokens.
pub const STOP_TOKENS: u32 = 4096;
/// Tokens in all stop sequences together.
pub const STOP_SEQUENCE_TOKENS: u32 = 1024;
/// Tokens in all bad words together.
pub const BAD_WORD_TOKENS: u32 = 32_768;
/// DRY's sequence breakers.
pub const BREAKERS: u32 = 16_384;
/// The length of a banned n-gram.
pub const NGRAM: u32 = 512;
/// Tokens in the start and all the ends of a thought, together.
pub const THINKING_TOKENS: u32 = 48;
/// A thought's other ends.
pub const OTHER_ENDS: u32 = 4;
/// Tokens in a thought's closing.
pub const CLOSING_TOKENS: u32 = 200;
/// Tokens to pause after.
pub const PAUSE_TOKENS: u32 = 4096;
/// Tokens in the longest pattern whose repetition ends a sequence.
pub const PATTERN_TOKENS: u32 = 1024;
/// Tokens in all the copies of that pattern.
pub const REPEATED_TOKENS: u32 = 8192;
/// Forced positions.
pub const FORCED: u32 = 4096;
/// Tokens suppressed at the first position.
pub const SUPPRESSED_FIRST: u32 = 4096;
/// Stop strings, and also DRY's breaker strings.
pub const STRINGS: u32 = 64;
/// Bytes in one such string.
pub const STRING_BYTES: u32 = 256;
/// Bytes in a breaker string that also counts when it is spread over several tokens.
pub const SPREAD_BREAKER_BYTES: u32 = 40;
/// Bytes in all stop strings together.
pub const STOP_STRING_BYTES: u32 = 1024;
/// Bytes in the text of one token.
pub const TOKEN_BYTES: u32 = 2048;
/// Bytes in the text of all tokens.
pub const TEXT_BYTES: u32 = 1 << 24;
/// Bytes in the JSON of a grammar.
pub const GRAMMAR_BYTES: u32 = tokdraw_grammar::SOURCE_BYTES;
/// Words in a grammar's automaton.
pub const GRAMMAR_WORDS: u32 = tokdraw_grammar::WORDS;
/// Arrays and objects that an answer has open at once. No token may open one more.
pub const JSON_DEPTH: u32 = tokdraw_grammar::DEPTH;
/// Special tokens that a grammar's tags name.
pub const TAG_TOKENS: u32 = 64;
/// Bytes of forced text that the drafter looks ahead.
pub const FORCED_BYTES: u32 = 128;
/// Tokens that the device walks at once under a grammar, since the host has not seen them all.
pub const UNSEEN_TOKENS: u32 = 32_768;
