//! Sizes past which a call is refused with [`Error::Limit`](crate::Error::Limit).
//!
//! Each holds alone; [`Config`](crate::Config) sets the joint budget. A later release may raise them.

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
/// Draft tokens for one sequence in one step.
pub const DRAFTS: u32 = 31;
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
