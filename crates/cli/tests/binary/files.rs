//! Logits files in every form that the command line reads, and broken ones.

use std::io::{Cursor, Write};

use half::{bf16, f16};
use serde_json::json;

use crate::{Ran, piped, requests, tokdraw, words};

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

fn npz(members: &[(&str, &[u8])], method: zip::CompressionMethod) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default().compression_method(method))
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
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
        npz(
            &[("arr_0.npy", &npy("'<f4'", false, "(2, 3)", &single))],
            zip::CompressionMethod::Stored,
        ),
        npz(
            &[("x.npy", &npy("'<f4'", false, "(2, 3)", &single))],
            zip::CompressionMethod::Deflated,
        ),
        br#"{"logits": [[0.5, -1, 3], [2, 1.5, -8]]}"#.into(),
        "\u{feff}a,b,c\r\n0.5,-1,3\r\n\"2\",1.5,-8\r\n".into(),
        b"0,5;-1;3\n2;1,5;-8".into(),
        b",0,1,2\n0,0.5,-1,3\n1,2,1.5,-8\n".into(),
        b"row,0,1,2\n0,0.5,-1,3\n1,2,1.5,-8\n".into(),
        b"     0    1    2\n0  0.5 -1.0  3.0\n1  2.0  1.5 -8.0".into(),
        b"       0    1    2\nrow\n0    0.5 -1.0  3.0\n1    2.0  1.5 -8.0".into(),
        b"# logits\n5.0e-01 -1.0e+00 3.0e+00\n2.0e+00  1.5e+00 -8.0e+00\n".into(),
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
    for one_row in [
        npy("'<f4'", false, "(3,)", &single[..12]),
        b"[0.5, -1, 3]".into(),
        npy("'<f4'", false, "(1, 1, 1, 3)", &single[..12]),
        b"5.0e-01\n-1.0e+00\n3.0e+00\n".into(),
    ] {
        assert_eq!(sample(&one_row, &[]).lines, expected[..1]);
    }
    let halves = encoded(&ROWS, |x| bf16::from_f32(x).to_le_bytes());
    assert_eq!(sample(&single, &words("--vocab 3 --dtype f32")).lines, expected);
    assert_eq!(sample(&halves, &words("--vocab 3 --dtype bf16")).lines, expected);
    assert_eq!(
        sample(&npy("'<V2'", false, "(2, 3)", &halves), &words("--dtype bf16")).lines,
        expected
    );
    let from_a_pipe = words("sample - --backend cpu --json --seed 1 --distribution");
    assert_eq!(piped(&from_a_pipe, &flat[0]).lines, expected);
    let two = safetensors(&[("ids", "U8", &[4], &[0; 4]), ("logits", "F32", &[2, 3], &single)]);
    assert_eq!(sample(&two, &["--tensor", "logits"]).lines, expected);
    assert!(sample(&two, &[]).stderr.contains("--tensor: ids, logits"));
}

#[test]
fn a_table_with_two_readings_asks_for_its_flag() {
    let expected = sample(b"[[0.5, -1, 3], [2, 1.5, -8]]", &[]).lines;
    for (table, flags, rows) in [
        ("0\n0.5\n-1.0\n3.0\n", "--header yes", 1),
        ("0,1,2\n0.5,-1.0,3.0\n2.0,1.5,-8.0\n", "--header yes", 2),
        (",7,4,9\n0,0.5,-1.0,3.0\n1,2.0,1.5,-8.0\n", "--header yes", 2),
        ("0,0.5\n1,-1.0\n2,3.0\n", "--index yes", 1),
        ("0    0.5\n1   -1.0\n2    3.0", "--index yes", 1),
        ("token_id,score\n0,0.5\n1,-1.0\n2,3.0\n", "--index yes", 1),
        ("0,0.5,-1.0,3.0\n1,2.0,1.5,-8.0\n", "--index yes", 2),
        ("0,5\n-1\n3,0\n", "--decimal-comma yes", 1),
        ("logit\n0,5\n-1,0\n3\n", "--decimal-comma yes", 1),
    ] {
        let (asked, flags) = (sample(table.as_bytes(), &[]), words(flags));
        assert!(asked.code == 2 && asked.stderr.contains(flags[0]), "{table:?}: {}", asked.stderr);
        assert_eq!(sample(table.as_bytes(), &flags).lines, expected[..rows], "{table:?}");
    }
    let with_a_zero = sample(b"0\n1\n", &words("--header no")).lines;
    assert_eq!(with_a_zero, sample(b"[0, 1]", &[]).lines);
    let unordered = sample(b"token_id,score\n7,0.5\n3,1.5\n", &words("--index yes"));
    assert!(unordered.stderr.contains("order of their ids"));
}

#[test]
fn a_broken_file_is_refused_with_its_cause_under_a_memory_cap() {
    let whole = safetensors(&[("x", "F32", &[2, 3], &[0; 24])]);
    let array = npy("'<f4'", false, "(2, 3)", &[7; 24]);
    let mut damaged = npz(&[("x.npy", &array)], zip::CompressionMethod::Stored);
    let data = damaged.windows(24).position(|bytes| bytes == [7; 24]).unwrap();
    damaged[data] = 8;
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
        (npy("'<f4'", false, "(2, 2, 2, 3)", &[0; 96]), "is not [vocab]"),
        (whole[..whole.len() - 1].into(), "truncated"),
        (safetensors(&[("x", "F32", &[1 << 20, 1 << 20], &[0; 24])]), "malformed"),
        ("[".repeat(100_000).into(), "recursion"),
        (b"[[1, 2], [3]]".into(), "ragged"),
        (b"PK\x03\x04".into(), "zip"),
        (encoded(&ROWS, f32::to_le_bytes), "--vocab and --dtype"),
        (npy("'<V2'", false, "(2, 3)", &[0; 12]), "--dtype bf16"),
        (b"1,2,3\n4,5".into(), "ragged"),
        (b"logit\n\"\"\n1.5\n2".into(), "a cell is empty"),
        (b",1.5,2\n3,4,5\n6,7,8".into(), "--header"),
        (b"1,2\n#DIV/0!,3".into(), "#DIV/0! is not a number"),
        (b"id,logit,rank\n0,1.5,2\n1,2,1".into(), "one of its columns"),
        (damaged, "damaged"),
        (br#"{"scores": [1, 2]}"#.into(), "--tensor"),
    ] {
        let ran = sample(&bytes, &[]);
        assert!(ran.code == 2 && ran.stderr.contains(cause), "{:?} lacks {cause:?}", ran.stderr);
    }
}

#[test]
fn a_reading_that_may_not_be_meant_is_said() {
    let first = npy("'<f4'", false, "(2, 3)", &encoded(&ROWS, f32::to_le_bytes));
    for (bytes, notice, rows) in
        [(b"[[1],[5],[2]]".into(), "is a column", 3), (first.repeat(2), "first", 2)]
    {
        let ran = sample(&bytes, &[]);
        assert!(ran.lines.len() == rows && ran.stderr.contains(notice), "{}", ran.stderr);
    }
}

#[test]
fn a_file_s_rows_can_be_the_steps() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "[[9,0,0],[0,0,9]]").unwrap();
    let run = |logits| {
        requests(json!({"logits": logits, "draft": [0], "temperature": 0}).to_string().as_bytes())
    };
    let unsaid = run(json!({"file": file.path()}));
    assert!(unsaid.lines[0]["tokens"] == json!([0, 0]) && unsaid.stderr.contains("rows_as_steps"));
    let flags = words("--rows-as-steps --draft 0 --temperature 0");
    for ran in [
        run(json!({"file": file.path(), "rows_as_steps": true})),
        sample(b"[[9,0,0],[0,0,9]]", &flags),
    ] {
        assert_eq!((&ran.lines[0]["tokens"], &*ran.stderr), (&json!([0, 2]), ""));
    }
}

/// The files are sparse, and larger than the program's memory.
#[test]
fn memory_follows_the_rows_used_and_not_the_file() {
    let run = |shape, logits: u64, flags| {
        let (mut file, header) =
            (tempfile::NamedTempFile::new().unwrap(), npy("'<f4'", false, shape, &[]));
        file.write_all(&header).unwrap();
        file.as_file().set_len(header.len() as u64 + 4 * logits - 4).unwrap();
        std::fs::OpenOptions::new()
            .append(true)
            .open(&file)
            .unwrap()
            .write_all(&1f32.to_le_bytes())
            .unwrap();
        tokdraw(&[&["sample", file.path().to_str().unwrap()], &words(flags)[..]].concat())
    };
    let last_position =
        run("(1, 4096, 128256)", 4096 * 128_256, "--backend cpu --json --temperature 0");
    let last_row =
        run("(2048, 128256)", 2048 * 128_256, "--backend cpu --json --temperature 0 --row 2047");
    for ran in [last_position, last_row] {
        assert_eq!(ran.lines[0]["tokens"], json!([128_255]), "{}", ran.stderr);
    }
    let too_wide = run("(1, 200000000)", 200_000_000, "--backend cpu --json");
    assert!(too_wide.code != 0 && (too_wide.stdout + &too_wide.stderr).contains("vocab"));
}

/// A file that stays open is still read once its name is gone.
#[test]
#[cfg(unix)]
fn many_files_used_in_turn_are_each_opened_once() {
    use {tokdraw_cli::files::Folder, tokdraw_testkit::parse::parse_request};

    let place = tempfile::tempdir().unwrap();
    let mut folder = Folder::new(place.path(), None);
    (0..40).for_each(|name| std::fs::write(place.path().join(name.to_string()), "[1, 2]").unwrap());
    let mut read_all = || {
        (0..40).all(|name| {
            parse_request(&json!({"logits": {"file": name.to_string()}}).to_string(), &mut folder)
                .is_ok()
        })
    };
    assert!(read_all());
    place.close().unwrap();
    assert!(read_all());
}
