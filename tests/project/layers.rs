//! Imports run one way: down the table in `docs/architecture.md`, and never in a circle of files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use pathfinding::prelude::strongly_connected_components;

type Module = Vec<String>;

/// The code of each module under `folder`, without comments and tests.
fn modules(folder: &Path, module: Module, found: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let child = [&module[..], &[name.to_owned()]].concat();
        if path.is_dir() && name != "bin" {
            modules(&path, child, found);
        } else if path.extension().is_some_and(|end| end == "rs")
            && !["lib", "tests"].contains(&name)
        {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            let code: String = code.filter(|line| !line.trim_start().starts_with("//")).collect();
            let code = code.replace("pub(in crate::", "pub(in ");
            found.insert(if name == "mod" { module.clone() } else { child }, code);
        }
    }
}

/// Every path in `code` that begins with `root`, with one level of braces opened.
fn paths<'a>(code: &'a str, root: &'a str) -> impl Iterator<Item = Module> + 'a {
    let leading = |text: &str| -> Module {
        let path = text.trim().split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).next();
        path.unwrap().split("::").filter(|part| !part.is_empty()).map(String::from).collect()
    };
    code.split(root).skip(1).flat_map(move |rest| {
        let stem = leading(rest);
        let braced = rest.trim_start_matches(|c: char| c.is_alphanumeric() || "_:".contains(c));
        let leaves = braced.strip_prefix('{').map_or("", |list| list.split('}').next().unwrap());
        leaves.split(',').map(move |leaf| [stem.clone(), leading(leaf)].concat())
    })
}

/// The modules that each one declares or names.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let mut found = BTreeMap::new();
    modules(Path::new("src"), Vec::new(), &mut found);
    let file_of = |path: Module| {
        (1..=path.len()).rev().map(|end| path[..end].to_vec()).find(|it| found.contains_key(it))
    };
    let imported = |(module, code): (&Module, &String)| {
        let parent = &module[..module.len() - 1];
        let children = found.keys().filter(|other| other[..other.len() - 1] == module[..]).cloned();
        let siblings = paths(code, "super::").map(|path| [parent, &path].concat());
        let named = paths(code, "crate::").chain(siblings).filter_map(file_of);
        (module.clone(), named.chain(children).filter(|other| other != module).collect())
    };
    found.iter().map(imported).collect()
}

#[test]
fn a_folder_imports_only_from_those_listed_above_it() {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let rows = page.lines().filter_map(|row| row.strip_prefix("| `src/")?.split(['`', '.']).next());
    let layers: Vec<Module> =
        rows.map(|path| path.split_terminator('/').map(String::from).collect()).collect();
    // A folder's row comes after those of its own parts.
    let layer = |module: &Module| {
        layers.iter().position(|layer| module.starts_with(layer)).expect("a listed folder")
    };
    for (module, imported) in imports() {
        for other in imported {
            assert!(layer(&other) <= layer(&module), "{module:?} imports {other:?}");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let imports = imports();
    let modules: Vec<_> = imports.keys().collect();
    assert!(imports.values().map(BTreeSet::len).sum::<usize>() > 3 * modules.len());
    let mut circles = strongly_connected_components(&modules, |&module| &imports[module]);
    circles.retain(|circle| circle.len() > 1);
    assert!(circles.is_empty(), "{circles:?}");
}
