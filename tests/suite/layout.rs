//! Imports point one way, among the library's folders and among the shaders.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::project_file;

type Imports = BTreeMap<String, BTreeSet<String>>;

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// What each module names after `prefix`. `module` cuts a path down to its module.
fn imports(folder: &str, prefix: &str, module: fn(&[&str]) -> String) -> Imports {
    let mut imports = Imports::new();
    for file in files(&project_file(folder)) {
        let text = std::fs::read_to_string(&file).unwrap();
        let path = file.strip_prefix(project_file(folder)).unwrap().with_extension("");
        let own = module(&Vec::from_iter(path.iter().map(|part| part.to_str().unwrap())));
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        let named = code.flat_map(|line| line.split(prefix).skip(1)).map(|rest| {
            let path =
                rest.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).next().unwrap();
            module(&Vec::from_iter(path.split("::")))
        });
        imports.entry(own.clone()).or_default().extend(named.filter(|name| *name != own));
    }
    imports
}

/// The modules that are in a cycle or import one.
fn entangled(mut imports: Imports) -> Imports {
    while let Some(free) =
        imports.keys().find(|name| imports[*name].iter().all(|used| !imports.contains_key(used)))
    {
        imports.remove(&free.clone());
    }
    imports
}

#[test]
fn the_library_s_modules_have_no_cycle() {
    let mut found = imports("src", "crate::", |path| {
        path[..if path[0] == "gpu" { 2.min(path.len()) } else { 1 }].join("::")
    });
    assert!(found["gpu::plan"].contains("gpu::sequences") && found["host"].contains("math"));
    assert_eq!(entangled(found.clone()), Imports::new());
    found.get_mut("math").unwrap().insert("host".into());
    assert!(entangled(found).contains_key("math"));
}

#[test]
fn the_shaders_have_no_cycle() {
    let found = imports("shaders", "package::", |path| path[..2.min(path.len())].join("::"));
    assert!(found["kernels::draw"].contains("shared::nucleus"));
    assert_eq!(entangled(found), Imports::new());
}
