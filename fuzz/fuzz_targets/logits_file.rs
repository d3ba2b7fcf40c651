//! A logits file is refused, or gives rows that can be read.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tokdraw::devtools::files;

fuzz_target!(|bytes: &[u8]| {
    if let Ok(files::LogitsFile { matrix, .. }) = files::decode(bytes, None) {
        assert_eq!(matrix.values(matrix.rows() - 1).count(), matrix.width as usize);
    }
});
