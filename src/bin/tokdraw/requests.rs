//! Reading a request file a line at a time.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tokdraw::devtools::files::{self, LONGEST_JSON, decode_text};
use tokdraw::devtools::parse::parse_request;
use tokdraw::devtools::{Matrix, Request};

use crate::output;

/// Files that stay loaded, since requests often name the same few.
const CACHED_FILES: usize = 8;

pub struct RequestFile {
    reader: Box<dyn BufRead>,
    folder: PathBuf,
    line: usize,
    files: HashMap<(String, Option<String>), Matrix>,
}

impl RequestFile {
    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            let mut reader: Box<dyn BufRead> = match path.to_str() {
                Some("-") => Box::new(io::stdin().lock()),
                _ => Box::new(BufReader::new(File::open(path)?)),
            };
            if matches!(reader.fill_buf()?, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
                let mut bytes = Vec::new();
                reader.take(LONGEST_JSON as u64 + 1).read_to_end(&mut bytes)?;
                ensure!(
                    bytes.len() <= LONGEST_JSON,
                    "a UTF-16 file this long is not read; save it as UTF-8"
                );
                reader = Box::new(Cursor::new(decode_text(&bytes).into_owned()));
            }
            Ok(reader)
        };
        let reader = open().with_context(|| path.display().to_string())?;
        Ok(Self {
            reader,
            folder: path.parent().unwrap_or(path).into(),
            line: 0,
            files: HashMap::new(),
        })
    }

    /// The next request or the reason to refuse it; `None` at the end.
    pub fn next_request(&mut self) -> Result<Option<Result<Request, String>>> {
        loop {
            let mut bytes = Vec::new();
            if self.reader.by_ref().take(LONGEST_JSON as u64 + 1).read_until(b'\n', &mut bytes)?
                == 0
            {
                return Ok(None);
            }
            self.line += 1;
            let megabytes = LONGEST_JSON >> 20;
            ensure!(
                bytes.len() <= LONGEST_JSON,
                "line {} is longer than {megabytes} MiB; put its logits in a file",
                self.line
            );
            let text = decode_text(&bytes);
            if !text.trim().is_empty() {
                let request =
                    parse_request(text.trim(), &mut |path, tensor| self.load(path, tensor));
                // The JSON reader counts lines too, and has only ever seen one.
                let refusal = |error: tokdraw::Error| {
                    format!("line {}: {error}", self.line)
                        .replace(" at line 1 column", " at column")
                };
                return Ok(Some(request.map_err(refusal)));
            }
        }
    }

    fn load(&mut self, path: &str, tensor: Option<&str>) -> Result<Matrix, String> {
        let key = (path.to_owned(), tensor.map(str::to_owned));
        if let Some(matrix) = self.files.get(&key) {
            return Ok(matrix.clone());
        }
        let matrix = load_logits(&self.folder.join(path), tensor)?;
        if self.files.len() == CACHED_FILES {
            self.files.clear();
        }
        self.files.insert(key, matrix.clone());
        Ok(matrix)
    }
}

/// Loads a logits file, and passes on any notice about it.
pub fn load_logits(path: &Path, tensor: Option<&str>) -> Result<Matrix, String> {
    let file = files::load(path, tensor)?;
    file.notice.inspect(|notice| output::notice(format_args!("{}: {notice}", path.display())));
    Ok(file.matrix)
}
