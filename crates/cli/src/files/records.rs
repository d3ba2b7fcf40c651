//! Cutting a request file into its requests: one a line, pretty-printed, or in a JSON array.
//!
//! A JSON parser would lose its place at a broken request. This only matches brackets, so it finds
//! the next one, and it never reads past the line that ends a request.

use std::io::{self, BufRead, BufReader, Read};

use super::decoded;
use tokdraw_testkit::json::LONGEST_TEXT;

pub struct Record {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// Or why it was not kept.
    pub text: Result<String, String>,
}

pub struct Records<'a> {
    reader: Box<dyn BufRead + Send + 'a>,
    line: usize,
    column: usize,
    /// The line on which the array that holds the requests opens.
    array: Option<usize>,
}

/// How far a record has come.
#[derive(Default)]
struct Scan {
    bytes: Vec<u8>,
    is_too_long: bool,
    depth: usize,
    in_string: bool,
    is_escaped: bool,
    /// The last byte that is not white space.
    last: u8,
}

impl Scan {
    fn push(&mut self, byte: u8) {
        self.is_too_long |= self.bytes.len() == LONGEST_TEXT;
        if !self.is_too_long {
            self.bytes.push(byte);
        }
        match byte {
            _ if self.is_escaped => self.is_escaped = false,
            b'\\' => self.is_escaped = self.in_string,
            b'"' => self.in_string ^= true,
            _ if self.in_string => {}
            b'{' | b'[' => self.depth += 1,
            b'}' | b']' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.last = if byte.is_ascii_whitespace() { self.last } else { byte };
    }
}

impl<'a> Records<'a> {
    pub fn new(bytes: impl Read + Send + 'a) -> Self {
        Self { reader: Box::new(BufReader::new(decoded(bytes))), line: 1, column: 0, array: None }
    }

    /// Takes bytes for as long as `take` agrees, and returns the one that it leaves.
    fn take_while(&mut self, mut take: impl FnMut(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            let buffer = self.reader.fill_buf()?;
            let count = buffer.iter().take_while(|&&byte| take(byte)).count();
            let (next, is_over) = (buffer.get(count).copied(), buffer.is_empty());
            let taken = &buffer[..count];
            self.line += memchr::memchr_iter(b'\n', taken).count();
            self.column = memchr::memrchr2(b'\n', b'\r', taken)
                .map_or(self.column + count, |end| count - end - 1);
            self.reader.consume(count);
            if next.is_some() || is_over {
                return Ok(next);
            }
        }
    }

    /// Files that were joined keep a byte-order mark each.
    fn skip_blanks(&mut self) -> io::Result<Option<u8>> {
        self.take_while(|byte| byte.is_ascii_whitespace() || "\u{feff}".as_bytes().contains(&byte))
    }

    fn skip_mark(&mut self) {
        self.reader.consume(1);
        self.column += 1;
    }

    fn record(&mut self) -> io::Result<Option<Record>> {
        loop {
            match (self.skip_blanks()?, self.array) {
                (None, _) => {
                    let text = Err("JSON: the array that starts here is never closed".into());
                    return Ok(self.array.take().map(|line| Record { line, text }));
                }
                (Some(b'['), None) => {
                    let line = self.line;
                    self.skip_mark();
                    if !matches!(
                        self.take_while(|byte| byte == b' ')?,
                        Some(b'{' | b']' | b'\n' | b'\r' | b'\t')
                    ) {
                        self.take_while(|byte| byte != b'\n')?;
                        return Ok(Some(Record {
                            line,
                            text: Err("JSON: an object is expected".into()),
                        }));
                    }
                    self.array = Some(line);
                }
                (Some(mark @ (b',' | b']')), Some(_)) => {
                    self.array.take_if(|_| mark == b']');
                    self.skip_mark();
                }
                (Some(first), _) => return self.scan(first == b'{').map(Some),
            }
        }
    }

    fn scan(&mut self, is_object: bool) -> io::Result<Record> {
        let (line, column, in_array) = (self.line, self.column, self.array.is_some());
        let (mut scan, mut is_pretty) = (Scan::default(), None);
        loop {
            let next = self.take_while(|byte| {
                let is_closed = scan.depth == 0 && !scan.in_string;
                let ends = matches!(byte, b'\n' | b'\r')
                    || in_array && is_closed && matches!(byte, b',' | b']');
                if !ends {
                    scan.push(byte);
                }
                !ends
            })?;
            let awaits_value = matches!(scan.last, b'[' | b',' | b':');
            let is_wrapped = is_pretty.is_some() || awaits_value || scan.last == b'{';
            if next.is_none() || !is_object || scan.depth == 0 || scan.in_string || !is_wrapped {
                break;
            }
            let is_pretty = *is_pretty.get_or_insert(scan.bytes.trim_ascii() == b"{");
            let next = self
                .take_while(|byte| byte.is_ascii_whitespace().then(|| scan.push(byte)).is_some())?;
            // An object that is not indented starts the next request: this one was cut short.
            if next == Some(b'{') && self.column <= column && !(is_pretty && awaits_value) {
                break;
            }
        }
        let text = match String::from_utf8(scan.bytes) {
            _ if scan.is_too_long => Err(format!(
                "the request is longer than {} MiB; put its logits in a file",
                LONGEST_TEXT >> 20
            )),
            Ok(text) => Ok(text),
            Err(other) => Ok(String::from_utf8_lossy(other.as_bytes()).into_owned()),
        };
        Ok(Record { line, text })
    }
}

impl Iterator for Records<'_> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        self.record().transpose()
    }
}
