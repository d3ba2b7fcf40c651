//! Reading a request file as it arrives.

use std::collections::VecDeque;
use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result};
use tokdraw::TokenText;
use tokdraw_cli::files::Folder;
use tokdraw_cli::files::records::{Record, Records};
use tokdraw_testkit::parse::parse_request;

use crate::input::{Entry, Next};
use crate::output;

/// A stream that is silent for this long may be waiting for its answers.
const PAUSE: Duration = Duration::from_millis(2);
/// The same, before anything has looked like a request.
const FIRST_PAUSE: Duration = Duration::from_millis(200);
/// After so many entries without a request, it is some other file.
const MOST_STRAYS: usize = 1024;

enum Stream {
    File(Records<'static>),
    /// A thread reads ahead, so that a pause can be told.
    Pipe(Receiver<io::Result<Record>>),
}

pub struct RequestFile {
    stream: Option<Stream>,
    folder: Folder,
    has_requests: bool,
    ready: VecDeque<Entry>,
}

impl RequestFile {
    /// `-` is standard input. `text` serves the requests that bring none.
    pub fn open(path: &Path, text: Option<TokenText>) -> Result<Self> {
        let piped = |bytes: Box<dyn io::Read + Send>| {
            let (sender, receiver) = mpsc::sync_channel(0);
            std::thread::spawn(move || {
                Records::new(bytes).try_for_each(|record| sender.send(record))
            });
            Stream::Pipe(receiver)
        };
        let open = || match path.to_str() {
            Some("-") => io::Result::Ok(piped(Box::new(io::stdin()))),
            _ if path.metadata()?.is_file() => Ok(Stream::File(Records::new(File::open(path)?))),
            _ => Ok(piped(Box::new(File::open(path)?))),
        };
        Ok(Self {
            stream: Some(open().with_context(|| path.display().to_string())?),
            folder: Folder::new(path.parent().unwrap_or(path), text),
            has_requests: false,
            ready: VecDeque::new(),
        })
    }

    /// If the caller `owes` replies, this gives a pause rather than wait for more input.
    pub fn next(&mut self, owes: bool) -> Result<Next<Entry>> {
        while !self.has_requests && self.stream.is_some() {
            match self.record((!self.ready.is_empty()).then_some(FIRST_PAUSE))? {
                Next::Item(record) if self.ready.len() < MOST_STRAYS => {
                    // One that is too long to keep may be a request.
                    self.has_requests = record.text.as_ref().map_or_else(
                        |why| why.contains("logits"),
                        |text| text.starts_with('{') && text.contains("\"logits\""),
                    );
                    let entry = self.parse(record);
                    self.ready.push_back(entry);
                }
                Next::Pause => self.has_requests = true,
                _ => self.give_up(),
            }
        }
        if let Some(entry) = self.ready.pop_front() {
            return Ok(Next::Item(entry));
        }
        Ok(match self.record(owes.then_some(PAUSE))? {
            Next::Item(record) => Next::Item(self.parse(record)),
            Next::Pause => Next::Pause,
            Next::End => Next::End,
        })
    }

    fn give_up(&mut self) {
        self.stream = None;
        if let (2.., Some(Err(first))) = (self.ready.len(), self.ready.front_mut()) {
            first.push_str(". This is not a request file: no entry has logits");
            self.ready.truncate(1);
        }
    }

    fn record(&mut self, patience: Option<Duration>) -> io::Result<Next<Record>> {
        let record = match (&mut self.stream, patience) {
            (None, _) => None,
            (Some(Stream::File(records)), _) => records.next(),
            (Some(Stream::Pipe(records)), None) => records.recv().ok(),
            (Some(Stream::Pipe(records)), Some(patience)) => match records.recv_timeout(patience) {
                Err(RecvTimeoutError::Timeout) => return Ok(Next::Pause),
                received => received.ok(),
            },
        };
        Ok(record.transpose()?.map_or(Next::End, Next::Item))
    }

    fn parse(&mut self, Record { line, text }: Record) -> Entry {
        let request = text.and_then(|text| {
            // The JSON reader counts its lines from the request's first.
            parse_request(&text, &mut self.folder).map_err(|error| {
                error
                    .to_string()
                    .replace(" at line 1 column", " at column")
                    .replace(" at line ", " at its line ")
            })
        });
        self.folder.notices.drain(..).for_each(output::notice);
        request.map_err(|problem| format!("line {line}: {problem}"))
    }
}
