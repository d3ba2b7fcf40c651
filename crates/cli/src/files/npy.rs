//! NumPy's `.npy`, and the `.npz` archives of them.

use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};
use zip::{CompressionMethod, ZipArchive};

use super::array::{Element, Layout, choose};
use super::{LogitsFile, Result, Source, head_of, spool};
use tokdraw::Dtype;
use tokdraw_testkit::parse::Hints;

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy itself reads no longer header by default.
const LONGEST_HEADER: usize = 10_000;

/// The header parser trusts the lengths, the nesting and the product of the sizes.
fn check_header(bytes: &[u8]) -> Result<()> {
    let (start, length) = match bytes[MAGIC.len().min(bytes.len())..] {
        [1, _, low, high, ..] => (10, usize::from(u16::from_le_bytes([low, high]))),
        [_, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d]) as usize),
        _ => return Err("the file is truncated in its header".into()),
    };
    if length > LONGEST_HEADER {
        return Err(format!("the header claims a length of {length} bytes").into());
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

fn layout(head: &[u8], hints: &Hints) -> Result<Layout> {
    check_header(head)?;
    let mut data = head;
    let header = NpyHeader::from_reader(&mut data)
        .map_err(|cause| format!("the header is malformed: {cause}"))?;
    let other =
        || format!("the elements are {}, not f16, f32 or f64", header.dtype().descr()).into();
    let DType::Plain(kind) = header.dtype() else { return Err(other()) };
    let element = match (kind.type_char(), kind.size_field()) {
        (TypeChar::Float, 2) => Element::Of(Dtype::F16),
        (TypeChar::Float, 4) => Element::Of(Dtype::F32),
        (TypeChar::Float, 8) => Element::F64,
        (TypeChar::RawData, 2) if hints.dtype == Some(Dtype::Bf16) => Element::Of(Dtype::Bf16),
        (TypeChar::RawData, 2) => {
            return Err(
                "the elements are two bytes of no type; if they are bf16, give --dtype bf16".into(),
            );
        }
        _ => return Err(other()),
    };
    Ok(Layout {
        start: (head.len() - data.len()) as u64,
        shape: header.shape().iter().map(|&size| size as usize).collect(),
        element,
        is_big_endian: kind.endianness() == Endianness::Big,
        is_fortran: header.order() == Order::Fortran,
    })
}

/// Reads the array that these bytes of the source hold.
pub(super) fn read(
    mut source: Box<dyn Source>,
    bytes: Range<u64>,
    hints: &Hints,
) -> Result<LogitsFile> {
    source.seek(SeekFrom::Start(bytes.start))?;
    let mut layout = layout(&head_of(source.by_ref().take(bytes.end - bytes.start))?, hints)?;
    layout.start += bytes.start;
    let claimed =
        layout.axes()?.into_iter().fold(layout.element.size() as u64, u64::saturating_mul);
    let present = bytes.end - layout.start;
    if claimed > present {
        let shape = layout.shape;
        return Err(format!("the file is truncated: the shape {shape:?} needs {claimed} bytes, but {present} are there").into());
    }
    let mut file = LogitsFile::new(source, layout, hints)?;
    file.notices.extend((present > claimed).then(|| {
        let rest = present - claimed;
        format!("only its first array is read, and {rest} bytes follow, perhaps a second array; save each on its own, or as .npz")
    }));
    Ok(file)
}

pub(super) fn read_archive(source: Box<dyn Source>, hints: &Hints) -> Result<LogitsFile> {
    let mut archive = ZipArchive::new(source)
        .map_err(|cause| format!("the zip archive is malformed: {cause}"))?;
    let members = Vec::from_iter(archive.file_names().flatten().map(String::from));
    let names = Vec::from_iter(members.iter().filter_map(|name| name.strip_suffix(".npy")));
    if names.is_empty() {
        return Err("this zip archive, perhaps a .pt, holds no .npy; save the logits as .npy or .safetensors".into());
    }
    let mut member = archive.by_name(&format!("{}.npy", choose(names, hints)?))?;
    let size = member.size();
    if let (CompressionMethod::Stored, Some(start)) = (member.compression(), member.data_start()) {
        // Reading it to its end checks its CRC.
        std::io::copy(&mut member, &mut std::io::sink())
            .map_err(|cause| format!("the zip archive is damaged: {cause}"))?;
        drop(member);
        return read(archive.into_inner(), start..start.saturating_add(size), hints);
    }
    // Packed rows cannot be read in place, so the header must pass before they are unpacked.
    let head = head_of(&mut member)?;
    layout(&head, hints)?.width(hints)?;
    read(spool(head.chain(member))?, 0..size, hints)
}
