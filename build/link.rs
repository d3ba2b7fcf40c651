//! Resolves the shaders' imports and conditions, and leaves out what a kernel does not use.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{env, fs};

use wesl::{FileResolver, ManglerKind, ModulePath, ResolveError, Resolver, Wesl};

use crate::abi_module;

/// A kernel has a variant for each way to choose one condition from each of its lists.
type Axes = &'static [&'static [&'static str]];

const DTYPES: &[&str] = &["F32", "F16", "BF16"];
const ALIGNMENTS: &[&str] = &["UNALIGNED", "ALIGNED"];

fn axes(kernel: &str) -> Axes {
    match kernel {
        "scan" => &[DTYPES, ALIGNMENTS, &["UNADJUSTED", "ADJUSTED"]],
        "top_k" | "gather" | "draw" => &[DTYPES, ALIGNMENTS],
        "measure" | "select" | "list" | "report" | "propose" => &[DTYPES],
        _ => &[],
    }
}

struct Shaders {
    files: FileResolver,
    abi: String,
    /// The module that `package::stage` stands for.
    stage: String,
}

impl Resolver for Shaders {
    fn resolve_source<'a>(&'a self, path: &ModulePath) -> Result<Cow<'a, str>, ResolveError> {
        match path.to_string().as_str() {
            "package::abi" => Ok(self.abi.as_str().into()),
            "package::stage" => self.files.resolve_source(&module(&self.stage)),
            _ => self.files.resolve_source(path),
        }
    }
}

fn module(path: &str) -> ModulePath {
    format!("package::{path}").parse().expect("a shader's file name is an identifier")
}

fn modules_in(folder: &str) -> Vec<String> {
    let files = fs::read_dir(Path::new("shaders").join(folder)).expect("the shaders are there");
    let stem = |file: fs::DirEntry| Some(file.path().file_stem()?.to_str()?.to_owned());
    files.flatten().filter_map(stem).collect()
}

fn link(kernel: &str, stage: &str, conditions: &[&str]) -> String {
    let (files, abi) = (FileResolver::new("shaders"), abi_module::source());
    let shaders = Shaders { files, abi, stage: format!("stages::{stage}") };
    let mut linker = Wesl::new("shaders").set_custom_resolver(shaders);
    linker.set_mangler(ManglerKind::None).set_features(conditions.iter().map(|name| (name, true)));
    match linker.compile(&module(&format!("kernels::{kernel}"))) {
        Ok(linked) => linked.to_string(),
        Err(error) => panic!("{kernel} {stage} {conditions:?}: {error}"),
    }
}

/// Every variant, by a name such as `scan f16 aligned adjusted` or `stage top_p`.
fn variants() -> BTreeMap<String, String> {
    let mut variants = BTreeMap::new();
    for kernel in modules_in("kernels").iter().filter(|&kernel| kernel != "stage") {
        let choices = axes(kernel).iter().fold(vec![Vec::new()], |choices, axis| {
            let extended = |choice: &Vec<&'static str>| {
                Vec::from_iter(axis.iter().map(|&name| [choice.as_slice(), &[name]].concat()))
            };
            choices.iter().flat_map(extended).collect()
        });
        for conditions in choices {
            let name = [&[kernel.as_str()], conditions.as_slice()].concat().join(" ");
            variants.insert(name.to_lowercase(), link(kernel, "", &conditions));
        }
    }
    for stage in modules_in("stages") {
        variants.insert(format!("stage {stage}"), link("stage", &stage, &[]));
    }
    variants
}

/// Without indents or empty lines, and without the spaces that follow punctuation.
fn squeezed(declaration: &str) -> String {
    let lines = declaration.lines().map(str::trim).filter(|line| !line.is_empty());
    Vec::from_iter(lines).join("\n").replace(", ", ",").replace(": ", ":")
}

/// Writes every declaration once, and each variant's name and the indices of its own.
/// WGSL takes them in any order, and sorted lists compress best, which the npm package needs.
pub fn write_kernels() {
    let (mut all, mut entries) = (Vec::<String>::new(), String::new());
    for (name, text) in variants() {
        let index = |declaration: &str| {
            let bare = squeezed(declaration);
            all.iter().position(|other| *other == bare).unwrap_or_else(|| {
                all.push(bare);
                all.len() - 1
            })
        };
        let indices = BTreeSet::from_iter(text.split("\n\n").map(index));
        entries += &format!("({name:?}, &{:?}),\n", Vec::from_iter(indices));
    }
    let table = format!("({:?}, &[\n{entries}])", all.join("\n\n"));
    let folder = env::var_os("OUT_DIR").expect("cargo names a folder for the output");
    fs::write(Path::new(&folder).join("kernels.rs"), table).expect("the output can be written");
}
