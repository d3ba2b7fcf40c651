//! Resolves the shaders' imports and conditions, and leaves out what a kernel does not use.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, anyhow};
use tokdraw::internals::gpu::kernel_names;
use wesl::{FileResolver, ManglerKind, ModulePath, ResolveError, Resolver, Wesl};

use crate::abi_module;
use crate::minify::minified;

struct Shaders {
    files: FileResolver,
    abi: String,
    /// The module that `package::stage` stands for.
    stage: ModulePath,
}

impl Resolver for Shaders {
    fn resolve_source<'a>(&'a self, path: &ModulePath) -> Result<Cow<'a, str>, ResolveError> {
        match path.to_string().as_str() {
            "package::abi" => Ok(self.abi.as_str().into()),
            "package::stage" => self.files.resolve_source(&self.stage),
            _ => self.files.resolve_source(path),
        }
    }
}

/// `words` are the variant's conditions, or the name of its stage. A kernel's name is a condition too.
fn link(folder: &Path, module: &str, words: &[&str]) -> Result<String> {
    let stage = format!("package::stages::{}", words.first().unwrap_or(&"none")).parse()?;
    let shaders = Shaders { files: FileResolver::new(folder), abi: abi_module::source(), stage };
    let mut linker = Wesl::new(folder).set_custom_resolver(shaders);
    let conditions = words
        .iter()
        .copied()
        .chain(module.split("::").last())
        .map(|word| (word.to_uppercase(), true));
    linker.set_mangler(ManglerKind::None).set_features(conditions);
    let linked = linker.compile(&format!("package::{module}").parse()?);
    linked.map(|linked| linked.to_string()).map_err(|error| anyhow!("{module} {words:?}: {error}"))
}

/// Without indents or empty lines, and without the spaces that follow punctuation.
fn squeezed(declaration: &str) -> String {
    let lines = declaration.lines().map(str::trim).filter(|line| !line.is_empty());
    Vec::from_iter(lines).join("\n").replace(", ", ",").replace(": ", ":")
}

/// Each file to write, by its path from the repository's root.
///
/// Variants share most declarations, so each is stored once. WGSL takes them in any order, and the gaps
/// between sorted indices compress best, which the npm package needs.
pub fn linked_files(root: &Path) -> Result<[(&'static str, String); 5]> {
    let folder = root.join("shaders");
    let (mut declarations, mut variants) = (Vec::<String>::new(), String::new());
    // The npm package's core, its larger entry and all else each need a prefix of the declarations.
    let tier = |name: &String| match name.split(' ').next() {
        Some("follow" | "propose" | "find_ngram" | "draft_ngram" | "draft_forced") => 2,
        Some("grammar") => 1,
        _ => 0,
    };
    let (mut names, mut ends) = (kernel_names(), [0; 3]);
    names.sort_by_key(tier);
    for name in names {
        let words = Vec::from_iter(name.split(' '));
        let text = link(&folder, &format!("kernels::{}", words[0]), &words[1..])?;
        let index = |declaration: String| {
            declarations.iter().position(|other| *other == declaration).unwrap_or_else(|| {
                declarations.push(declaration);
                declarations.len() - 1
            })
        };
        let indices = BTreeSet::from_iter(text.split("\n\n").map(squeezed).map(index));
        let pairs = indices.iter().zip([&0].into_iter().chain(&indices));
        let gaps = String::from_iter(pairs.map(|(index, before)| format!(" {}", index - before)));
        variants += &format!("{name}:{gaps}\n");
        ends[tier(&name)] = declarations.len();
    }
    let declarations = declarations.join("\n\n") + "\n";
    let minified = minified(&declarations)?;
    let mut minified = minified.split_inclusive("\n\n");
    Ok([
        ("shaders/linked/minified.wgsl", minified.by_ref().take(ends[0]).collect()),
        ("shaders/linked/minified-grammars.wgsl", minified.take(ends[1] - ends[0]).collect()),
        ("shaders/linked/declarations.wgsl", declarations),
        ("shaders/linked/variants.txt", variants),
        ("tests/suite/gpu/arithmetic.wgsl", link(&folder, "tests::arithmetic", &[])?),
    ])
}
