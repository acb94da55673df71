//! Arrows run one way: between the layers of `engine/play`, and between the files of every crate.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Each source file under a folder, by the path of its module.
fn modules(folder: &Path, module: &[String], found: &mut BTreeMap<Vec<String>, PathBuf>) {
    for path in folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let stem = path.file_stem().unwrap().to_string_lossy().into_owned();
        let inner = [module, std::slice::from_ref(&stem)].concat();
        if path.is_dir() {
            modules(&path, &inner, found);
        } else {
            found.insert(
                if stem == "mod" || stem == "lib" {
                    module.to_vec()
                } else {
                    inner
                },
                path,
            );
        }
    }
}

/// For each module of a crate, the others that it names through `crate::` or `super::`.
fn imports(folder: impl AsRef<Path>) -> BTreeMap<Vec<String>, BTreeSet<Vec<String>>> {
    let mut files = BTreeMap::new();
    modules(&root().join(folder).join("src"), &[], &mut files);
    let named = |module: &Vec<String>, text: &str| {
        let code = text
            .split("#[cfg(test)]")
            .next()
            .unwrap()
            .lines()
            .filter(|line| !line.trim().starts_with("//"));
        let paths =
            code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)));
        let target = |path: &str| {
            let mut steps = path.split("::");
            let mut target = match steps.next()? {
                "crate" if path != "crate" => Vec::new(),
                "super" if path != "super" => module[..module.len() - 1].to_vec(),
                _ => return None,
            };
            target.extend(steps.map(String::from));
            while !files.contains_key(&target) {
                target.pop();
            }
            Some(target)
        };
        paths
            .filter_map(target)
            .filter(|target| target != module)
            .collect()
    };
    files
        .iter()
        .map(|(module, path)| {
            (
                module.clone(),
                named(module, &std::fs::read_to_string(path).unwrap()),
            )
        })
        .collect()
}

#[test]
fn each_layer_of_play_imports_only_those_above_it() {
    let layers = [
        "error", "parallel", "storage", "rules", "players", "session", "coach", "arena",
    ];
    let rank = |module: &[String]| {
        layers
            .iter()
            .position(|layer| module.first().is_some_and(|top| top == layer))
    };
    for (module, targets) in imports("engine/play")
        .iter()
        .filter(|(module, _)| !module.is_empty())
    {
        for target in targets {
            assert!(
                rank(target).is_some() && rank(target) <= rank(module),
                "{module:?} imports {target:?}"
            );
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let crates =
        ["engine", "games", "frontends"].map(|group| root().join(group).read_dir().unwrap());
    let mut checked = 0;
    for folder in crates
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_dir())
    {
        // A module and the files inside it are one piece, so only arrows between other files count.
        let mut arrows = imports(&folder);
        for (module, targets) in &mut arrows {
            targets.retain(|target| !module.starts_with(target) && !target.starts_with(module));
        }
        checked += arrows.values().flatten().count();
        while let Some(leaf) = arrows
            .iter()
            .find(|(_, targets)| targets.is_empty())
            .map(|(leaf, _)| leaf.clone())
        {
            arrows.remove(&leaf);
            for targets in arrows.values_mut() {
                targets.remove(&leaf);
            }
        }
        assert!(arrows.is_empty(), "{folder:?}: {arrows:?}");
    }
    assert!(checked > 500, "{checked}");
}
