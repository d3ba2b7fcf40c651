//! Logits as text: JSON, CSV, or what `np.savetxt` writes.

use csv::{ReaderBuilder, Trim};

use super::array::{Element, Layout};
use super::{LogitsFile, ONE_TENSOR, Result, Source, spool, text_of};
use tokdraw::Dtype;
use tokdraw_testkit::json::{Numbers, find_member, quote_non_finite};
use tokdraw_testkit::parse::Hints;

const FOR_REQUESTS: &str = "for requests, use --requests";
/// A narrower first line that counts from 0 may well be logits.
const NARROWEST_NUMBERED_HEADER: usize = 8;
const LONGEST_TABLE_LINE: usize = 32 << 20;

pub(super) fn read(source: Box<dyn Source>, hints: &Hints) -> Result<LogitsFile> {
    let text = text_of(source).map_err(|problem| format!("{problem}; save the logits as .npy"))?;
    let mut notices = Vec::new();
    let numbers = match text.trim_start().chars().next() {
        Some('{') => from_object(&quote_non_finite(&text), hints, &mut notices)?,
        _ if hints.tensor.is_some() => return Err(ONE_TENSOR.into()),
        Some('[') => from_array(&quote_non_finite(&text))?,
        _ => from_table(&text, &mut notices)?,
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

fn number(cell: &str) -> Option<f32> {
    // Beside semicolons or tabs, a comma is a spreadsheet's decimal mark.
    let parsed = cell.parse().or_else(|_| cell.replace(',', ".").replace('\u{2212}', "-").parse());
    parsed.ok().map(|value: f64| value as f32)
}

/// A line is a row, unless each holds one value: then they are one row together.
fn from_table(text: &str, notices: &mut Vec<String>) -> Result<Numbers> {
    let lines = || {
        text.split(['\n', '\r'])
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
    };
    if lines().any(|line| line.len() > LONGEST_TABLE_LINE) {
        return Err("a line is longer than any row of logits".into());
    }
    let mut first_cells =
        text.split(['\n', '\r']).filter_map(|line| line.split([',', ';', '\t', ' ']).next());
    // These would pass for comments, and their rows be lost.
    if let Some(cell) = first_cells
        .find(|&cell| cell == "#N/A" || cell.starts_with('#') && cell.ends_with(['!', '?']))
    {
        return Err(format!(
            "the spreadsheet error {:.40} is not a number",
            cell.escape_debug().to_string()
        )
        .into());
    }
    let last = lines().next_back().unwrap_or_default();
    let has_spaced_commas = last.contains(",\t");
    let delimiter = [b';', b'\t', b','].into_iter().find(|&mark| last.contains(char::from(mark)));
    let delimiter = if has_spaced_commas { b',' } else { delimiter.unwrap_or(b' ') };
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .comment(Some(b'#'));
    let (mut table, mut rows, mut width, mut has_index) = (Numbers::default(), 0, 0, false);
    let mut is_first = true;
    for record in builder.from_reader(text.as_bytes()).records() {
        let record = record?;
        // Spaces may repeat, and a line may end in a delimiter.
        let is_cell = |&(index, cell): &(usize, &str)| {
            !cell.is_empty() || delimiter != b' ' && index + 1 < record.len()
        };
        let cells = || record.iter().enumerate().filter(is_cell).map(|(_, cell)| cell);
        if cells().all(str::is_empty) {
            continue;
        }
        if std::mem::take(&mut is_first) && lines().nth(1).is_some() && is_header(cells())? {
            has_index = cells().next() == Some("");
            notices.push("its first line is taken as a header".into());
            continue;
        }
        let (line, before) = (record.position().map_or(0, csv::Position::line), table.values.len());
        for cell in cells().skip(has_index.into()) {
            table.values.push(number(cell).ok_or_else(|| {
                let shown: String = cell.chars().take(40).collect();
                format!("this is not a table of logits: {shown:?} on line {line} is not a number")
            })?);
        }
        let count = table.values.len() - before;
        if rows > 0 && count != width {
            return Err(format!(
                "the rows are ragged: line {line} has {count} logits and the first has {width}"
            )
            .into());
        }
        (rows, width) = (rows + 1, count);
    }
    table.shape = if width == 1 { vec![rows] } else { vec![rows, width] };
    Ok(table)
}

/// Names, or the column numbers that pandas writes.
fn is_header<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Result<bool> {
    let names = cells.clone().filter(|cell| !cell.is_empty());
    let (count, has_corner) = (names.clone().count(), cells.clone().next() == Some(""));
    if count > 1 && names.clone().any(|name| ["logit", "logits"].contains(&&*name.to_lowercase())) {
        return Err(
            "the logits are one of its columns; save that column alone, in the order of ids".into(),
        );
    }
    let is_numbered = names.clone().enumerate().all(|(index, name)| name.parse() == Ok(index));
    Ok(is_numbered && (has_corner || count >= NARROWEST_NUMBERED_HEADER)
        || names.clone().all(|name| number(name).is_none()))
}
