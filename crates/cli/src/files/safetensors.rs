//! One tensor of a `.safetensors` file.

use std::io::{BufReader, Read};

use safetensors::tensor::Metadata;

use super::array::{Element, Layout, choose};
use super::{LogitsFile, Result, Source};
use tokdraw::Dtype;
use tokdraw_testkit::parse::Hints;

const LONGEST_HEADER: u64 = 8 << 20;

pub(super) fn read(mut source: Box<dyn Source>, end: u64, hints: &Hints) -> Result<LogitsFile> {
    let broken = |cause: &str| format!("the .safetensors file is truncated or malformed: {cause}");
    let mut length = [0; 8];
    source.read_exact(&mut length)?;
    let length = u64::from_le_bytes(length);
    if length > LONGEST_HEADER {
        return Err(broken(&format!("its header claims {length} bytes")).into());
    }
    let header: Metadata = serde_json::from_reader(BufReader::new(source.by_ref().take(length)))
        .map_err(|cause| broken(&cause.to_string()))?;
    let (start, tensors) = (8 + length, header.tensors());
    if end.checked_sub(start) != Some(header.data_len() as u64) {
        return Err(broken("its length is not what its header says").into());
    }
    let name = choose(tensors.keys().map(String::as_str).collect(), hints)?;
    let tensor = tensors[name];
    let element = match tensor.dtype {
        safetensors::Dtype::F64 => Element::F64,
        safetensors::Dtype::F32 => Element::Of(Dtype::F32),
        safetensors::Dtype::F16 => Element::Of(Dtype::F16),
        safetensors::Dtype::BF16 => Element::Of(Dtype::Bf16),
        other => {
            return Err(
                format!("the elements of {name} are {other}, not f16, bf16, f32 or f64").into()
            );
        }
    };
    let layout = Layout::plain(start + tensor.data_offsets.0 as u64, tensor.shape.clone(), element);
    LogitsFile::new(source, layout, hints)
}
