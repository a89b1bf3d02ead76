//! The layer's source files do not depend on each other in a circle.

use std::fs;
use std::path::{Path, PathBuf};

use ferry_layer_tests::process::repository;

/// The first name of each path in `name::...` or `{name::..., name}`, at the start of `text`.
fn first_names(text: &str) -> Vec<&str> {
    let name = |at: usize| {
        let mut words = text[at..].trim_start().split(|c: char| !c.is_alphanumeric() && c != '_');
        words.next().unwrap()
    };
    if !text.starts_with('{') {
        return vec![name(0)];
    }
    let (mut names, mut depth) = (Vec::new(), 0);
    for (at, character) in text.char_indices() {
        depth += i32::from(character == '{') - i32::from(character == '}');
        match (depth, character) {
            (0, _) => break,
            (1, '{' | ',') => names.push(name(at + 1)),
            _ => {}
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

/// The file of the module `name` in `folder`. Any other item is in the folder's own module.
fn file_of(folder: &Path, name: &str) -> PathBuf {
    let files = [format!("{name}.rs"), format!("{name}/mod.rs"), "mod.rs".into(), "lib.rs".into()];
    files.iter().map(|file| folder.join(file)).find(|path| path.exists()).unwrap()
}

fn dependencies(root: &Path, file: &Path) -> Vec<PathBuf> {
    let text = fs::read_to_string(file).unwrap();
    let lines = text.lines().take_while(|&line| line != "#[cfg(test)]");
    let code = lines.filter_map(|line| line.split("//").next()).collect::<Vec<_>>().join("\n");
    let folder = file.parent().unwrap();
    let prefixes =
        [("crate::", root), ("super::", folder), ("\nmod ", folder), ("pub mod ", folder)];
    let mut files = Vec::new();
    for (prefix, folder) in prefixes {
        let names = code.split(prefix).skip(1).flat_map(first_names);
        files.extend(names.map(|name| file_of(folder, name)));
    }
    files
}

fn visit(root: &Path, file: PathBuf, path: &mut Vec<PathBuf>, done: &mut Vec<PathBuf>) {
    assert!(!path.contains(&file), "{path:#?} leads back to {file:?}");
    if !done.contains(&file) {
        path.push(file.clone());
        dependencies(root, &file).into_iter().for_each(|next| visit(root, next, path, done));
        done.extend(path.pop());
    }
}

#[test]
fn the_module_graph_has_no_cycle() {
    let (root, mut done) = (repository().join("layer/src"), Vec::new());
    visit(&root, root.join("lib.rs"), &mut Vec::new(), &mut done);
    assert!(done.contains(&root.join("vulkan/chain.rs")), "{done:#?}");
}
