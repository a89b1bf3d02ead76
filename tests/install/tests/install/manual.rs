//! The manual's C compiles, its excerpts are in the source, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::home::{blocks, repository};

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|it| it.unwrap().path());
    let pages = docs.chain([repository().join("README.md")]);
    let pages = pages.filter(|path| path.extension().is_some_and(|it| it == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// A page's statements make one function, and a command's prototype must fit the header's type.
fn program(page: &str) -> String {
    let (mut functions, mut statements) = (String::new(), String::new());
    for block in blocks(page, "c") {
        if block.starts_with("static ") {
            functions += block;
        } else if block.starts_with("VkResult vk") || block.starts_with("void vk") {
            functions += block;
            for name in block.split('(').filter_map(|it| it.rsplit(' ').next()) {
                if name.starts_with("vk") {
                    functions += &format!("PFN_{name} pointer_{name} = {name};\n");
                }
            }
        } else {
            statements += block;
        }
    }
    format!(
        "#include \"tests/install/c/manual.h\"\n{functions}void page(void) {{\n{statements}}}\n"
    )
}

#[test]
fn the_c_compiles() {
    let pages: Vec<_> = pages().into_iter().filter(|it| blocks(&it.1, "c").count() > 0).collect();
    assert!(pages.iter().any(|page| page.0.ends_with("README.md")));
    for (path, text) in pages {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, program(&text)).unwrap();
        let mut compiler = Command::new("cc");
        compiler.current_dir(repository()).args(["-I.", "-Icapi/include", "-Ilayer/ext/include"]);
        compiler.args(["-xc", "-std=c99", "-pedantic", "-Wall", "-Wno-unused", "-Werror"]);
        let output = compiler.arg("-fsyntax-only").arg(file.path()).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{}\n{errors}", path.display());
    }
}

/// An excerpt's first line is a comment that names its file.
#[test]
fn excerpts_are_in_the_source() {
    let words = |code: &str| code.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut count = 0;
    for (path, text) in pages() {
        for block in blocks(&text, "rust,ignore") {
            let (comment, code) = block.split_once('\n').unwrap();
            let source = fs::read_to_string(repository().join(&comment[3..])).unwrap();
            assert!(words(&source).contains(&words(code)), "update {}:\n{block}", path.display());
            count += 1;
        }
    }
    assert!(count > 0);
}

#[test]
fn the_specification_names_every_command_and_type() {
    let read = |file| fs::read_to_string(repository().join(file)).unwrap();
    let [header, page] =
        ["layer/ext/include/vk_ferry_shader_dxil.h", "docs/extension.md"].map(read);
    for start in ["typedef struct ", "typedef enum ", "VKAPI_PTR* PFN_"] {
        assert!(header.contains(start));
        for name in header.split(start).skip(1).filter_map(|rest| rest.split([' ', ')']).next()) {
            assert!(page.contains(&format!("`{name}`")), "list {name}");
        }
    }
}

#[test]
fn an_example_depends_only_on_what_a_user_has() {
    let public = ["ferry-translator", "ferry-cache", "ferry-ext", "ferry-example-common"];
    let examples =
        fs::read_dir(repository().join("examples")).unwrap().map(|it| it.unwrap().path());
    for example in examples.chain([repository().join("viewer")]) {
        let manifest = fs::read_to_string(example.join("Cargo.toml")).unwrap();
        let tables = manifest.split("\n[").filter(|table| table.starts_with("dependencies]"));
        for line in tables.flat_map(str::lines).filter(|line| line.starts_with("ferry")) {
            assert!(public.contains(&line.split([' ', '.']).next().unwrap()), "{line}");
        }
    }
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let slug = |heading: &str| {
        let kept = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        kept.replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "")
    };
    let text = fs::read_to_string(page).unwrap();
    text.lines().any(|line| line.starts_with('#') && slug(line) == anchor)
}

#[test]
fn links_lead_somewhere_and_the_readme_to_every_page() {
    let readme = fs::read_to_string(repository().join("README.md")).unwrap();
    for (path, text) in pages() {
        let name = path.strip_prefix(repository()).unwrap().display().to_string();
        assert!(name == "README.md" || readme.contains(&format!("]({name})")), "list {name}");
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let is_there = target.exists() && (anchor.is_empty() || has_heading(&target, anchor));
            assert!(is_there, "{name} has a broken link: {link}");
        }
    }
}
