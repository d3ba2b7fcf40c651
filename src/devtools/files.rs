//! Logits files as people save them: `.npy`, `.safetensors` and JSON, told apart by their content.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use half::{bf16, f16};
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};
use safetensors::SafeTensors;
use serde_json::Value;

use super::Matrix;
use super::parse::{quote_non_finite, read_rows};
use crate::Dtype;
use crate::params::dialects::field::Field;

const NPY_MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy itself reads no longer header by default.
const LONGEST_NPY_HEADER: usize = 10_000;
/// JSON takes about 16 times its size in memory while it is read.
pub const LONGEST_JSON: usize = 64 << 20;

pub struct LogitsFile {
    pub matrix: Matrix,
    /// Something that the user should hear about how it was read.
    pub notice: Option<String>,
}

pub fn load(path: &Path, tensor: Option<&str>) -> Result<LogitsFile, String> {
    let read = || {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        // Only the start is read of a file that is none of ours, however long it is.
        file.by_ref().take(4096).read_to_end(&mut bytes)?;
        match Kind::of(&bytes) {
            Some(Kind::Json) => file.take(LONGEST_JSON as u64).read_to_end(&mut bytes)?,
            Some(_) => file.read_to_end(&mut bytes)?,
            None => 0,
        };
        std::io::Result::Ok(bytes)
    };
    let decoded =
        read().map_err(|cause| cause.to_string()).and_then(|bytes| decode(&bytes, tensor));
    decoded.map_err(|problem| format!("{}: {problem}", path.display()))
}

pub fn decode(bytes: &[u8], tensor: Option<&str>) -> Result<LogitsFile, String> {
    match Kind::of(bytes) {
        Some(Kind::Safetensors) => from_safetensors(bytes, tensor),
        Some(_) if tensor.is_some() => Err("a tensor was named, but this is not a .safetensors file".into()),
        Some(Kind::Npy) => from_npy(bytes),
        Some(Kind::Json) => from_json(bytes),
        None if bytes.is_empty() => Err("the file is empty".into()),
        None if bytes.starts_with(b"PK") => Err("this is a zip archive (.npz or .pt); save one array as .npy or .safetensors".into()),
        None => Err("this is not a .npy file, a .safetensors file or a JSON array (for requests, use --requests)".into()),
    }
}

/// UTF-8 with any byte-order mark removed, or UTF-16 with one, as Windows tools write it.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let wide = |units: &[u8], read: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(units.as_chunks().0.iter().copied().map(read)))
    };
    match bytes {
        [0xff, 0xfe, units @ ..] => wide(units, u16::from_le_bytes).into(),
        [0xfe, 0xff, units @ ..] => wide(units, u16::from_be_bytes).into(),
        [0xef, 0xbb, 0xbf, text @ ..] | text => String::from_utf8_lossy(text),
    }
}

enum Kind {
    Npy,
    Safetensors,
    Json,
}

impl Kind {
    fn of(bytes: &[u8]) -> Option<Self> {
        if bytes.starts_with(NPY_MAGIC) {
            Some(Self::Npy)
        } else if matches!(bytes.get(7..9), Some([0, b'{'])) {
            Some(Self::Safetensors)
        } else {
            decode_text(&bytes[..bytes.len().min(4096)])
                .trim_start()
                .starts_with('[')
                .then_some(Self::Json)
        }
    }
}

/// Takes each row's last position from an array, whose element at given indices `read` gives.
fn from_array(
    shape: &[usize],
    dtype: Dtype,
    read: impl Fn([usize; 3]) -> f32,
) -> Result<LogitsFile, String> {
    let [batch, time, vocab] = three_axes(shape)?;
    let indices = (0..batch).flat_map(|row| (0..vocab).map(move |token| [row, time - 1, token]));
    let matrix = Matrix::rounded(dtype, vocab as u32, &Vec::from_iter(indices.map(read)));
    Ok(LogitsFile { matrix, notice: (shape.len() == 3).then(|| last_position_notice(shape)) })
}

fn last_position_notice(shape: &[usize]) -> String {
    format!("the shape {shape:?} is taken as [batch, time, vocab]; using the last position")
}

fn three_axes(shape: &[usize]) -> Result<[usize; 3], String> {
    match *shape {
        _ if shape.contains(&0) => Err(format!("the shape {shape:?} holds no logits")),
        _ if shape.iter().any(|&size| size > u32::MAX as usize) => {
            Err(format!("the shape {shape:?} is too large"))
        }
        [vocab] => Ok([1, 1, vocab]),
        [batch, vocab] => Ok([batch, 1, vocab]),
        [batch, time, vocab] => Ok([batch, time, vocab]),
        _ => Err(format!(
            "the shape {shape:?} is not [vocab], [batch, vocab] or [batch, time, vocab]"
        )),
    }
}

/// One element of an array of floats.
fn element(data: &[u8], index: usize, size: usize, dtype: Dtype, big_endian: bool) -> f32 {
    let mut bytes = [0; 8];
    bytes[..size].copy_from_slice(&data[index * size..][..size]);
    if big_endian {
        bytes[..size].reverse();
    }
    let bits = u64::from_le_bytes(bytes);
    match (size, dtype) {
        (8, _) => f64::from_bits(bits) as f32,
        (4, _) => f32::from_bits(bits as u32),
        (_, Dtype::F16) => f16::from_bits(bits as u16).to_f32(),
        _ => bf16::from_bits(bits as u16).to_f32(),
    }
}

/// The header parser trusts the lengths, the nesting and the product of the sizes.
fn check_npy_header(bytes: &[u8]) -> Result<(), String> {
    let (start, length) = match bytes[NPY_MAGIC.len()..] {
        [1, _, low, high, ..] => (10, usize::from(u16::from_le_bytes([low, high]))),
        [_, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d]) as usize),
        _ => return Err("the file is truncated in its header".into()),
    };
    if length > LONGEST_NPY_HEADER {
        return Err(format!("the header claims a length of {length} bytes"));
    }
    let text = bytes.get(start..start + length).ok_or("the file is truncated in its header")?;
    if text.iter().filter(|byte| b"([{".contains(byte)).count() > 2 {
        return Err("the header is nested too deeply for an array of floats".into());
    }
    let numbers = text.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let product: f64 = numbers
        .map(|digits| String::from_utf8_lossy(digits).parse().unwrap_or(1.0f64).max(1.0))
        .product();
    if product > 1e18 {
        Err("the header claims more data than any file holds".into())
    } else {
        Ok(())
    }
}

fn from_npy(bytes: &[u8]) -> Result<LogitsFile, String> {
    check_npy_header(bytes)?;
    let mut data = bytes;
    let header = NpyHeader::from_reader(&mut data)
        .map_err(|cause| format!("the header is malformed: {cause}"))?;
    let (size, big_endian) = match header.dtype() {
        DType::Plain(kind)
            if kind.type_char() == TypeChar::Float && matches!(kind.size_field(), 2 | 4 | 8) =>
        {
            (kind.size_field() as usize, kind.endianness() == Endianness::Big)
        }
        other => return Err(format!("the elements are {}, not f16, f32 or f64", other.descr())),
    };
    let shape = Vec::from_iter(header.shape().iter().map(|&size| size as usize));
    let [batch, time, vocab] = three_axes(&shape)?;
    let claimed = shape.iter().fold(size, |product, &size| product.saturating_mul(size));
    if claimed > data.len() {
        return Err(format!(
            "the file is truncated: the shape {shape:?} needs {claimed} bytes, but {} are there",
            data.len()
        ));
    }
    let strides = if header.order() == Order::C {
        [time * vocab, vocab, 1]
    } else {
        [1, batch, batch * time]
    };
    let dtype = if size == 2 { Dtype::F16 } else { Dtype::F32 };
    let index = |at: [usize; 3]| at.iter().zip(strides).map(|(index, stride)| index * stride).sum();
    from_array(&shape, dtype, |at| element(data, index(at), size, dtype, big_endian))
}

fn from_safetensors(bytes: &[u8], name: Option<&str>) -> Result<LogitsFile, String> {
    let tensors = SafeTensors::deserialize(bytes)
        .map_err(|cause| format!("the .safetensors file is truncated or malformed: {cause}"))?;
    let mut names = tensors.names();
    names.sort_unstable();
    let name = match (name, &names[..]) {
        (Some(name), _) | (None, &[name]) => name,
        (None, _) => {
            return Err(format!("choose one of its tensors with --tensor: {}", names.join(", ")));
        }
    };
    let view = tensors
        .tensor(name)
        .map_err(|_| format!("it has no tensor {name}, only: {}", names.join(", ")))?;
    let (size, dtype) = match view.dtype() {
        safetensors::Dtype::F64 => (8, Dtype::F32),
        safetensors::Dtype::F32 => (4, Dtype::F32),
        safetensors::Dtype::F16 => (2, Dtype::F16),
        safetensors::Dtype::BF16 => (2, Dtype::Bf16),
        other => {
            return Err(format!("the elements of {name} are {other}, not f16, bf16, f32 or f64"));
        }
    };
    let [_, time, vocab] = three_axes(view.shape())?;
    let index = |[row, position, token]: [usize; 3]| (row * time + position) * vocab + token;
    from_array(view.shape(), dtype, |at| element(view.data(), index(at), size, dtype, false))
}

fn from_json(bytes: &[u8]) -> Result<LogitsFile, String> {
    if bytes.len() > LONGEST_JSON {
        return Err(format!("JSON above {} MiB is not read; save it as .npy", LONGEST_JSON >> 20));
    }
    let mut value: Value = serde_json::from_str(&quote_non_finite(&decode_text(bytes)))
        .map_err(|cause| format!("bad JSON: {cause}"))?;
    let mut notice = None;
    if let (Some(first), Some(rows)) = (value[0][0].as_array(), value.as_array()) {
        let time = rows[0].as_array().map_or(0, Vec::len);
        notice = Some(last_position_notice(&[rows.len(), time, first.len()]));
        let last = |row: &Value| {
            row.as_array().filter(|row| row.len() == time).and_then(|row| row.last().cloned())
        };
        value = rows
            .iter()
            .map(last)
            .collect::<Option<_>>()
            .ok_or("the rows are ragged: their numbers of positions differ")?;
    }
    let matrix = read_rows(Field { name: "logits", value: &value }, Dtype::F32)
        .map_err(|cause| cause.to_string())?;
    Ok(LogitsFile { matrix, notice })
}
