//! The files that people bring. A logits file is told by its content, and read a row at a time.

mod array;
mod folder;
mod npy;
pub mod records;
mod safetensors;
mod table;
mod text;

use std::error::Error;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

pub use array::LogitsFile;
use array::{Element, Layout};
use encoding_rs_io::DecodeReaderBytesBuilder;
pub use folder::{Folder, load_tokenizer};
use tempfile::SpooledTempFile;

use tokdraw::Dtype;
use tokdraw_testkit::json::LONGEST_TEXT;
use tokdraw_testkit::parse::Hints;

/// Callers only show an error's message, so its type does not matter.
type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub trait Source: Read + Seek {}

impl<T: Read + Seek> Source for T {}

/// Holds what cannot be read in place. It moves to disk when it grows.
fn spool(mut bytes: impl Read) -> io::Result<Box<dyn Source>> {
    let mut spool = SpooledTempFile::new(1 << 19);
    io::copy(&mut bytes, &mut spool)?;
    spool.rewind()?;
    Ok(Box::new(spool))
}

/// UTF-8, or what a byte-order mark says, as UTF-8.
fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

fn text_of(bytes: impl Read) -> Result<String> {
    let mut text = Vec::new();
    if decoded(bytes).take(LONGEST_TEXT as u64 + 1).read_to_end(&mut text)? > LONGEST_TEXT {
        return Err(format!("text above {} MiB is not read", LONGEST_TEXT >> 20).into());
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}

pub fn load_text(path: &Path) -> std::result::Result<String, String> {
    let text = File::open(path).map_err(Box::from).and_then(text_of);
    text.map_err(|problem| format!("{}: {problem}", path.display()))
}

fn head_of(bytes: impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    bytes.take(12_000).read_to_end(&mut head).map(|_| head)
}

impl LogitsFile {
    /// `-` is standard input.
    pub fn open(path: &Path, hints: &Hints) -> std::result::Result<Self, String> {
        let open = || {
            let source = match path.to_str() {
                Some("-") => spool(io::stdin().lock())?,
                _ if path.metadata()?.is_file() => Box::new(File::open(path)?),
                _ => {
                    // A device may never end, so its start must show that it is worth keeping.
                    let mut stream = File::open(path)?;
                    let head = head_of(&mut stream)?;
                    if Kind::of(&head, false)? == Kind::Raw {
                        raw_row(hints)?;
                    }
                    spool(head.chain(stream))?
                }
            };
            Self::read(source, hints, path.extension().is_some_and(|ending| ending == "bin"))
        };
        open().map_err(|problem| format!("{}: {problem}", path.display()))
    }

    pub fn read(mut source: Box<dyn Source>, hints: &Hints, is_named_raw: bool) -> Result<Self> {
        let (head, end) = (head_of(&mut source)?, source.seek(io::SeekFrom::End(0))?);
        source.rewind()?;
        match Kind::of(&head, is_named_raw && raw_row(hints).is_ok())? {
            Kind::Safetensors => safetensors::read(source, end, hints),
            Kind::Zip => npy::read_archive(source, hints),
            Kind::Text => text::read(source, hints),
            _ if hints.tensor.is_some() => Err(ONE_TENSOR.into()),
            Kind::Npy => npy::read(source, 0..end, hints),
            Kind::Raw => read_raw(source, end, hints),
        }
    }
}

const ONE_TENSOR: &str =
    "a tensor was named, but this is not a .safetensors file, an .npz file or a JSON object";

#[derive(PartialEq)]
enum Kind {
    Npy,
    Zip,
    Safetensors,
    Text,
    Raw,
}

impl Kind {
    fn of(head: &[u8], is_declared_raw: bool) -> Result<Self> {
        let is_text = |text: Vec<u8>| {
            let is_binary = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
            text.first().is_none_or(u8::is_ascii) && !text.iter().any(is_binary)
        };
        Ok(match head {
            [] => return Err("the file is empty".into()),
            _ if head.starts_with(npy::MAGIC) => Self::Npy,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            [_, _, _, _, 0, 0, 0, 0, b'{', b'"' | b'}' | b' ' | b'\n', ..] => Self::Safetensors,
            _ if !is_declared_raw && is_text(head_of(decoded(head))?) => Self::Text,
            _ => Self::Raw,
        })
    }
}

fn raw_row(hints: &Hints) -> Result<(Dtype, u32)> {
    hints.dtype.zip(hints.vocab.filter(|&vocab| vocab > 0)).ok_or_else(|| {
        "this is not .npy, .npz, .safetensors or text; for raw logits give --vocab and --dtype"
            .into()
    })
}

fn read_raw(source: Box<dyn Source>, length: u64, hints: &Hints) -> Result<LogitsFile> {
    let (dtype, vocab) = raw_row(hints)?;
    let row = u64::from(vocab) * u64::from(dtype.size());
    if !length.is_multiple_of(row) {
        return Err(format!(
            "{length} bytes are not whole rows of {row} bytes; check --vocab and --dtype"
        )
        .into());
    }
    let shape = vec![(length / row) as usize, vocab as usize];
    LogitsFile::new(source, Layout::plain(0, shape, Element::Of(dtype)), hints)
}
