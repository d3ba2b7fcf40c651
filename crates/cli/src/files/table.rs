//! Logits as a table: CSV, or what NumPy and pandas print. Where two readings are likely, it asks.

use csv::{ReaderBuilder, StringRecord, Trim};
use tokdraw_testkit::json::Numbers;
use tokdraw_testkit::parse::TableHints;

use super::Result;

/// A narrower first line that counts from 0 may well be logits.
const NARROWEST_NUMBERED_HEADER: usize = 8;
const LONGEST_LINE: usize = 32 << 20;
const ASK_HEADER: &str = "its first line could be a header or logits; give --header yes or no";
const ASK_INDEX: &str = "its first column could be ids or logits; give --index yes or no";
const ASK_COMMA: &str = "each line could be one number with a decimal comma, or two numbers; \
                         give --decimal-comma yes or no";

fn number(cell: &str) -> Option<f32> {
    // Beside other delimiters, a comma is a spreadsheet's decimal mark.
    let parsed = cell.parse().or_else(|_| cell.replace(',', ".").replace('\u{2212}', "-").parse());
    parsed.ok().map(|value: f64| value as f32)
}

fn is_whole(cell: &str) -> bool {
    cell.parse::<u32>().is_ok()
}

fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(['\n', '\r'])
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn check_lines(text: &str) -> Result<()> {
    if lines(text).any(|line| line.len() > LONGEST_LINE) {
        return Err("a line is longer than any row of logits".into());
    }
    // It would pass for a blank line, and shift the tokens after it.
    if lines(text).any(|line| line == "\"\"") {
        return Err("a cell is empty, as pandas writes NaN; put nan or -inf there".into());
    }
    let mut first_cells =
        text.split(['\n', '\r']).filter_map(|line| line.split([',', ';', '\t', ' ']).next());
    // These would pass for comments, and their rows be lost.
    match first_cells
        .find(|&cell| cell == "#N/A" || cell.starts_with('#') && cell.ends_with(['!', '?']))
    {
        Some(cell) => Err(format!(
            "the spreadsheet error {:.40} is not a number",
            cell.escape_debug().to_string()
        )
        .into()),
        None => Ok(()),
    }
}

fn delimiter_of(text: &str, decimal_comma: Option<bool>) -> Result<u8> {
    let last = lines(text).next_back().unwrap_or_default();
    let is_decimal = |line: &str| {
        let (whole, fraction) = line.split_once(',').unwrap_or((line, "0"));
        number(whole).is_some()
            && !whole.contains('.')
            && fraction.starts_with(|it: char| it.is_ascii_digit())
            && number(line).is_some()
    };
    // The first line may be a header.
    let body = || lines(text).skip(lines(text).next().is_some_and(|it| !is_decimal(it)).into());
    let may_be_decimals = || {
        body().all(is_decimal) && body().any(|line| line.contains(',')) && body().nth(1).is_some()
    };
    Ok(match [b';', b'\t'].into_iter().find(|&mark| last.contains(char::from(mark))) {
        Some(mark) if !last.contains(",\t") => mark,
        _ if decimal_comma == Some(true) => b' ',
        _ if decimal_comma.is_none() && may_be_decimals() => {
            return Err(ASK_COMMA.into());
        }
        _ if last.contains(',') => b',',
        _ => b' ',
    })
}

/// The lines that have cells. Spaces may repeat, and a line may end in a delimiter.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Result<StringRecord>> {
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .comment(Some(b'#'));
    let tidy = move |record: StringRecord| {
        let is_cell = |&(index, cell): &(usize, &str)| {
            !cell.is_empty() || delimiter != b' ' && index + 1 < record.len()
        };
        let mut cells =
            StringRecord::from_iter(record.iter().enumerate().filter(is_cell).map(|it| it.1));
        cells.set_position(record.position().cloned());
        cells
    };
    let all =
        builder.from_reader(text.as_bytes()).into_records().map(move |record| Ok(tidy(record?)));
    all.filter(|record| !record.as_ref().is_ok_and(|cells| cells.iter().all(str::is_empty)))
}

/// Whether the first line is a header, and whether that shows an index below it.
fn read_header(
    first: &StringRecord,
    second: &StringRecord,
    said: Option<bool>,
) -> Result<(bool, bool)> {
    let counts =
        |skipped| first.iter().skip(skipped).enumerate().all(|(at, it)| it.parse() == Ok(at));
    // pandas leaves the corner empty, prints none, or puts the index's name there.
    let names_index = first.len() > 1 && second.len() == 1 && number(&second[0]).is_none();
    let lacks_corner = names_index || (first.len() + 1 == second.len() && &second[0] == "0");
    let has_corner =
        first.len() > 1 && number(&first[0]).is_none() && (first[0].is_empty() || counts(1));
    let is_header = match said {
        Some(is_header) => is_header,
        None if has_corner && counts(1) || first.iter().all(|cell| number(cell).is_none()) => true,
        None if counts(0) && (lacks_corner || first.len() >= NARROWEST_NUMBERED_HEADER) => true,
        None if counts(0) || has_corner => return Err(ASK_HEADER.into()),
        None => false,
    };
    let is_logits = |name: &str| ["logit", "logits"].contains(&&*name.to_lowercase());
    if is_header && first.len() > 2 && first.iter().any(is_logits) {
        return Err(
            "the logits are one of its columns; save that column alone, in the order of ids".into(),
        );
    }
    Ok((is_header, is_header && (has_corner || lacks_corner)))
}

/// A line is a row, unless each holds one value: then they are one row together.
pub(super) fn read(text: &str, hints: TableHints, notices: &mut Vec<String>) -> Result<Numbers> {
    check_lines(text)?;
    let delimiter = delimiter_of(text, hints.decimal_comma)?;
    let (has_header, shows_index) =
        match &records(text, delimiter).take(2).collect::<Result<Vec<_>>>()?[..] {
            [first, second] => read_header(first, second, hints.header)?,
            _ => (hints.header == Some(true), false),
        };
    notices.extend(
        (has_header && hints.header.is_none())
            .then(|| "its first line is taken as a header".into()),
    );
    let has_index = hints.index.unwrap_or(shows_index);
    let (mut table, mut rows, mut width) = (Numbers::default(), 0, 0);
    // What the first column is like.
    let (mut are_whole, mut counts_from) = (true, [true; 2]);
    for record in records(text, delimiter).skip(has_header.into()) {
        let record = record?;
        let (line, before) = (record.position().map_or(0, csv::Position::line), table.values.len());
        // pandas prints the name of an index on a line of its own.
        if has_index && rows == 0 && record.len() == 1 && number(&record[0]).is_none() {
            continue;
        }
        are_whole &= is_whole(&record[0]);
        counts_from =
            [0, 1].map(|start| counts_from[start] && record[0].parse() == Ok(rows + start));
        for cell in record.iter().skip(has_index.into()) {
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
    let may_be_ids = counts_from.contains(&true) && (rows > 1 || has_header)
        || are_whole && width == 2 && rows > 1;
    if hints.index.is_none() && !has_index && width > 1 && may_be_ids {
        return Err(ASK_INDEX.into());
    }
    if has_index && width == 1 && are_whole && !counts_from[0] {
        return Err("its ids do not count from 0; save the logits in the order of their ids".into());
    }
    table.shape = if width == 1 { vec![rows] } else { vec![rows, width] };
    Ok(table)
}
