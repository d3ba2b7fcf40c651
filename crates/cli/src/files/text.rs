//! Logits as text: JSON, or a table.

use super::array::{Element, Layout};
use super::{LogitsFile, ONE_TENSOR, Result, Source, spool, table, text_of};
use tokdraw::Dtype;
use tokdraw_testkit::json::{Numbers, find_member, quote_non_finite};
use tokdraw_testkit::parse::Hints;

const FOR_REQUESTS: &str = "for requests, use --requests";

pub(super) fn read(source: Box<dyn Source>, hints: &Hints) -> Result<LogitsFile> {
    let text = text_of(source).map_err(|problem| format!("{problem}; save the logits as .npy"))?;
    let mut notices = Vec::new();
    let numbers = match text.trim_start().chars().next() {
        Some('{') => from_object(&quote_non_finite(&text), hints, &mut notices)?,
        _ if hints.tensor.is_some() => return Err(ONE_TENSOR.into()),
        Some('[') => from_array(&quote_non_finite(&text))?,
        _ => table::read(&text, hints.table, &mut notices)?,
    };
    let source = spool(bytemuck::cast_slice(&numbers.values))?;
    let layout = Layout::plain(0, numbers.shape, Element::Of(Dtype::F32));
    let layout = Layout { is_big_endian: cfg!(target_endian = "big"), ..layout };
    let mut file = LogitsFile::new(source, layout, hints)?;
    file.notices.append(&mut notices);
    Ok(file)
}

fn from_array(text: &str) -> Result<Numbers> {
    let hint = if text.contains('{') { format!(" ({FOR_REQUESTS})") } else { String::new() };
    Ok(Numbers::parse(text).map_err(|cause| format!("bad JSON: {cause}{hint}"))?)
}

fn from_object(text: &str, hints: &Hints, notices: &mut Vec<String>) -> Result<Numbers> {
    let name = hints.tensor.as_deref().unwrap_or("logits");
    let (member, count) =
        find_member(text, name).map_err(|cause| format!("bad JSON: {cause} ({FOR_REQUESTS})"))?;
    notices.extend((count > 1).then(|| format!("only its member {name} is read ({FOR_REQUESTS})")));
    from_array(
        member.ok_or_else(|| {
            format!("this JSON object has no member {name}; name one with --tensor")
        })?,
    )
}
