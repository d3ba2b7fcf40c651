//! Logits files in every form that the command line reads, and broken ones.

use half::{bf16, f16};
use serde_json::json;

use crate::command_line::{Ran, tokdraw};

/// Two rows, exact in every format, whose maxima are at 2 and 0.
const ROWS: [f32; 6] = [0.5, -1.0, 3.0, 2.0, 1.5, -8.0];

fn npy(descr: &str, fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if fortran { "True" } else { "False" };
    let header = format!("{{'descr': {descr}, 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

fn safetensors(tensors: &[(&str, &str, &[usize], &[u8])]) -> Vec<u8> {
    let (mut header, mut data) = (json!({}), Vec::new());
    for (name, dtype, shape, bytes) in tensors {
        header[name] = json!({"dtype": dtype, "shape": shape, "data_offsets": [data.len(), data.len() + bytes.len()]});
        data.extend(*bytes);
    }
    let header = header.to_string();
    [&(header.len() as u64).to_le_bytes(), header.as_bytes(), &data].concat()
}

fn encoded<const N: usize>(values: &[f32], encode: impl Fn(f32) -> [u8; N]) -> Vec<u8> {
    values.iter().flat_map(|&value| encode(value)).collect()
}

fn sample(bytes: &[u8], extra: &[&str]) -> Ran {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let flags = ["--backend", "cpu", "--json", "--seed", "1", "--distribution"];
    tokdraw(&[&["sample", file.path().to_str().unwrap()], &flags[..], extra].concat())
}

#[test]
fn every_form_gives_the_same_replies() {
    let expected = sample(b"[[0.5, -1, 3], [2, 1.5, -8]]", &[]).lines;
    assert_eq!([0, 1].map(|row| &expected[row]["distribution"][0][0]), [2, 0]);
    let single = encoded(&ROWS, f32::to_le_bytes);
    let timed = [&[9.0; 3], &ROWS[..3], &[7.0; 3], &ROWS[3..]].concat();
    let timed_by_column =
        Vec::from_iter((0..12).map(|at| timed[at % 2 * 6 + at / 2 % 2 * 3 + at / 4]));
    let flat = [
        npy("'<f4'", false, "(2, 3)", &single),
        npy("'>f4'", false, "(2, 3)", &encoded(&ROWS, f32::to_be_bytes)),
        npy("'<f2'", false, "(2, 3)", &encoded(&ROWS, |x| f16::from_f32(x).to_le_bytes())),
        npy("'>f2'", false, "(2, 3)", &encoded(&ROWS, |x| f16::from_f32(x).to_be_bytes())),
        npy("'>f8'", false, "(2, 3)", &encoded(&ROWS, |x| (f64::from(x) + 1e-12).to_be_bytes())),
        npy(
            "'<f4'",
            true,
            "(2, 3)",
            &encoded(&[0, 3, 1, 4, 2, 5].map(|at| ROWS[at]), f32::to_le_bytes),
        ),
        safetensors(&[("x", "F32", &[2, 3], &single)]),
        safetensors(&[("x", "F16", &[2, 3], &encoded(&ROWS, |x| f16::from_f32(x).to_le_bytes()))]),
        safetensors(&[(
            "x",
            "BF16",
            &[2, 3],
            &encoded(&ROWS, |x| bf16::from_f32(x).to_le_bytes()),
        )]),
        "\u{feff}[\r\n [0.5, -1, 3],\r\n [2, 1.5, -8e0]\r\n]\r\n".into(),
    ];
    let with_time = [
        npy("'<f4'", false, "(2, 2, 3)", &encoded(&timed, f32::to_le_bytes)),
        npy("'<f4'", true, "(2, 2, 3)", &encoded(&timed_by_column, f32::to_le_bytes)),
        safetensors(&[("x", "F32", &[2, 2, 3], &encoded(&timed, f32::to_le_bytes))]),
        b"[[[9, 9, NaN], [0.5, -1, 3]], [[7, 7, 7], [2, 1.5, -8]]]".into(),
    ];
    for (index, bytes) in flat.iter().chain(&with_time).enumerate() {
        let ran = sample(bytes, &[]);
        assert_eq!(
            (&ran.lines, ran.stderr.contains("last position")),
            (&expected, index >= flat.len()),
            "form {index}: {}",
            ran.stderr
        );
    }
    for one_row in [npy("'<f4'", false, "(3,)", &single[..12]), b"[0.5, -1, 3]".into()] {
        assert_eq!(sample(&one_row, &[]).lines, expected[..1]);
    }
    let two = safetensors(&[("ids", "U8", &[4], &[0; 4]), ("logits", "F32", &[2, 3], &single)]);
    assert_eq!(sample(&two, &["--tensor", "logits"]).lines, expected);
    assert!(sample(&two, &[]).stderr.contains("--tensor: ids, logits"));
}

#[test]
fn a_broken_file_is_refused_with_its_cause_under_a_memory_cap() {
    let whole = safetensors(&[("x", "F32", &[2, 3], &[0; 24])]);
    for (bytes, cause) in [
        (Vec::new(), "empty"),
        (b"\x93NUMPY\x01".into(), "truncated"),
        (npy("'<f4'", false, "(2, 3)", &[0; 23]), "truncated"),
        (npy("'<f4'", false, "(1000000, 1000000)", &[0; 24]), "4000000000000 bytes"),
        (npy("'<f4'", false, "(4294967296, 4294967296, 9)", &[]), "more data than any file"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff{".into(), "claims a length"),
        (npy(&"[".repeat(5000), false, "(1,)", &[]), "nested"),
        (npy("'<i4'", false, "(2, 3)", &[0; 24]), "<i4"),
        (npy("'<f4'", false, "(0, 3)", &[]), "no logits"),
        (npy("'<f4'", false, "(1, 1, 2, 3)", &[0; 24]), "is not [vocab]"),
        (whole[..whole.len() - 1].into(), "truncated"),
        (safetensors(&[("x", "F32", &[1 << 20, 1 << 20], &[0; 24])]), "malformed"),
        ("[".repeat(100_000).into(), "recursion"),
        (b"[[1, 2], [3]]".into(), "ragged"),
        (b"PK\x03\x04".into(), "zip"),
    ] {
        let ran = sample(&bytes, &[]);
        assert!(ran.code == 2 && ran.stderr.contains(cause), "{:?} lacks {cause:?}", ran.stderr);
    }
}
