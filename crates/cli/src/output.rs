//! Writing to the terminal, without a panic when the reader has gone.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A line that nobody reads any more is no failure: the command's status still tells how it went.
pub fn line(text: impl Display) -> io::Result<()> {
    has_no_reader(try_line(text)).map(drop)
}

pub fn try_line(text: impl Display) -> io::Result<()> {
    streamed_line(|to| write!(to, "{text}"))
}

pub fn streamed_line(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut to = io::BufWriter::new(io::stdout().lock());
    write(&mut to)?;
    writeln!(to).and_then(|()| to.flush())
}

pub fn refusal(reason: &str, json: bool) -> io::Result<()> {
    if json {
        try_line(serde_json::json!({"error": reason}))
    } else {
        try_line(format_args!("refused: {}", inert(reason)))
    }
}

pub fn notice(text: impl Display) {
    // With standard error closed there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "{}", inert(&text.to_string()));
}

/// Messages quote users' files, whose control characters must not reach the terminal.
fn inert(text: &str) -> String {
    let is_safe = |next: char| next == '\n' || !next.is_control();
    text.chars()
        .map(|next| if is_safe(next) { next.into() } else { next.escape_debug().to_string() })
        .collect()
}

pub fn has_no_reader(written: io::Result<()>) -> io::Result<bool> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(true),
        other => other.map(|()| false),
    }
}

/// Shows only on a terminal. It ticks by itself, since compiling kernels can take seconds.
pub fn progress(total: u64, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {wide_bar} {pos}/{len} {msg} {elapsed}");
    let bar = ProgressBar::new(total).with_message(unit).with_finish(ProgressFinish::AndClear);
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    if !bar.is_hidden() {
        bar.enable_steady_tick(std::time::Duration::from_millis(200));
    }
    bar
}
