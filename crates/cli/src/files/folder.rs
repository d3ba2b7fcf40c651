//! The files that requests name, kept open since they often name the same ones.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::path::{Path, PathBuf};

use super::{LogitsFile, load_text};
use tokdraw::TokenText;
use tokdraw_testkit::Matrix;
use tokdraw_testkit::parse::{Files, Hints, Rows};

/// Half of what macOS lets a process open.
const OPEN_FILES: usize = 128;
const KEPT_TOKENIZERS: usize = 16;

#[derive(Default)]
pub struct Folder {
    path: PathBuf,
    logits: HashMap<(String, Hints), LogitsFile>,
    tokenizers: HashMap<String, TokenText>,
    text: Option<TokenText>,
    said: HashSet<String>,
    /// Each is here once, until the caller takes it.
    pub notices: Vec<String>,
}

impl Folder {
    pub fn new(path: impl Into<PathBuf>, text: Option<TokenText>) -> Self {
        Self { path: path.into(), text, ..Self::default() }
    }
}

pub fn load_tokenizer(path: &Path) -> Result<TokenText, String> {
    TokenText::from_tokenizer_json(load_text(path)?.as_bytes())
        .map_err(|problem| format!("{}: {problem}", path.display()))
}

/// A full cache drops an arbitrary entry. Dropping the oldest would always miss on files used in turn.
fn cached<K: Clone + Eq + Hash, V>(
    cache: &mut HashMap<K, V>,
    most: usize,
    key: K,
    load: impl FnOnce() -> Result<V, String>,
) -> Result<&mut V, String> {
    if cache.len() >= most
        && !cache.contains_key(&key)
        && let Some(other) = cache.keys().next().cloned()
    {
        cache.remove(&other);
    }
    Ok(match cache.entry(key) {
        Entry::Occupied(entry) => entry.into_mut(),
        Entry::Vacant(entry) => entry.insert(load()?),
    })
}

impl Files for Folder {
    fn logits(&mut self, name: &str, hints: Hints, rows: Rows) -> Result<Matrix, String> {
        // Standard input may hold the requests, so here `-` is a file like any other.
        let path = if name == "-" { self.path.join("./-") } else { self.path.join(name) };
        let key = (name.into(), hints.clone());
        let file = cached(&mut self.logits, OPEN_FILES, key, || LogitsFile::open(&path, &hints))?;
        let (notices, matrix) = (file.notices_for(&rows), file.take(&rows));
        notices.iter().for_each(|notice| self.warn(&format!("{}: {notice}", path.display())));
        matrix.map_err(|problem| format!("{}: {problem}", path.display()))
    }

    fn tokenizer(&mut self, name: &str) -> Result<TokenText, String> {
        let load = || load_tokenizer(&self.path.join(name));
        cached(&mut self.tokenizers, KEPT_TOKENIZERS, name.into(), load).cloned()
    }

    fn usual_text(&self) -> Option<TokenText> {
        self.text.clone()
    }

    fn warn(&mut self, notice: &str) {
        if self.said.insert(notice.into()) {
            self.notices.push(notice.into());
        }
    }
}
