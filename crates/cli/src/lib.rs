//! The command line's readers of files, which the tests and the fuzzers use too.

pub mod files;
