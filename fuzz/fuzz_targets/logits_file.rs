//! A logits file is refused, or gives rows that can be read.

#![no_main]

use std::io::Cursor;

use libfuzzer_sys::fuzz_target;
use tokdraw::Dtype;
use tokdraw_cli::files::LogitsFile;
use tokdraw_testkit::parse::{Hints, Rows};

fuzz_target!(|bytes: &[u8]| {
    for hints in
        [Hints::default(), Hints { dtype: Some(Dtype::Bf16), vocab: Some(3), ..Hints::default() }]
    {
        let Ok(mut file) = LogitsFile::read(Box::new(Cursor::new(bytes.to_vec())), &hints, false)
        else {
            continue;
        };
        if let Ok(matrix) = file.take(&Rows::One(file.rows() - 1)) {
            assert_eq!(matrix.values(0).count(), matrix.width as usize);
        }
    }
});
