//! What was written against the last release still builds and links. `api/` holds that release's
//! interfaces, as `scripts/record-api` wrote them.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

/// This is a test by compiling. An error in it is a break of a Rust API.
#[allow(warnings, unsafe_op_in_unsafe_fn, clippy::all, clippy::undocumented_unsafe_blocks)]
mod rust {
    trait Same<T> {}
    impl<T> Same<T> for T {}

    /// A plain parameter would also take what coerces to its type.
    fn same<Expected, Found: Same<Expected>>(_: Found) {}

    include!("api/rust.rs");
}

const HEADERS: [(&str, &str); 2] = [
    (include_str!("api/ferry.h"), include_str!("../../capi/include/ferry.h")),
    (
        include_str!("api/vk_ferry_shader_dxil.h"),
        include_str!("../../layer/ext/include/vk_ferry_shader_dxil.h"),
    ),
];

/// Each macro, type and function, and each value of an enum, in words that single spaces part.
fn declarations(header: &str) -> BTreeSet<String> {
    let pieces = header.split("/*").map(|piece| piece.split_once("*/").map_or(piece, |it| it.1));
    let code = pieces.collect::<String>().replace("extern \"C\" {", "");
    let (lines, rest): (Vec<_>, Vec<_>) =
        code.lines().partition(|line| line.starts_with('#') || line.starts_with("VK_DEFINE"));
    let (rest, mut depth) = (rest.join(" "), 0);
    let is_end = |letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        letter == ';' && depth == 0
    };
    let mut all: Vec<String> = lines.into_iter().map(String::from).collect();
    for statement in rest.split(is_end) {
        match statement.split(['{', '}']).collect::<Vec<_>>()[..] {
            [start, values, name] if start.contains("enum") => {
                all.extend(values.split(',').map(|value| format!("{start} {value} {name}")));
            }
            _ => all.push(statement.into()),
        }
    }
    let words =
        |text: &String| text.replace('(', " ( ").split_whitespace().collect::<Vec<_>>().join(" ");
    all.iter().map(words).collect()
}

/// A version may rise, and a structure that starts with its size may grow at the end.
fn serves(new: &str, old: &str) -> bool {
    if let (Some((name, was)), Some((same, now))) = (old.rsplit_once(' '), new.rsplit_once(' '))
        && name.ends_with("_VERSION")
    {
        let number = |text: &str| text.trim_end_matches('u').parse::<u32>().ok();
        return name == same && number(now) >= number(was);
    }
    match old.split_once('}') {
        Some((members, name)) if members.contains("{ size_t size;") => {
            new.starts_with(members) && new.ends_with(name)
        }
        _ => new == old,
    }
}

fn broken(released: &str, header: &str) -> Vec<String> {
    let now = declarations(header);
    let is_broken = |old: &String| !now.iter().any(|new| serves(new, old));
    declarations(released).into_iter().filter(is_broken).collect()
}

#[test]
fn the_headers_keep_every_declaration() {
    for (released, header) in HEADERS {
        assert_eq!(broken(released, header), [""; 0]);
    }
}

#[test]
fn a_break_in_a_header_is_found() {
    let [library, extension] = HEADERS;
    for ((released, header), from, to) in [
        (library, "FERRY_ERROR_FILE 5u", "FERRY_ERROR_FILE 7u"),
        (library, "FERRY_API_VERSION ", "FERRY_API_VERSION 1u\n#define OTHER "),
        (library, "uint64_t disk_bytes;", "uint32_t disk_bytes;"),
        (library, "uint64_t misses;", "uint64_t waits; uint64_t misses;"),
        (library, "} FerrySlot;", "uint32_t element; } FerrySlot;"),
        (library, "void ferry_blob_destroy(", "void ferry_blob_free("),
        (library, "ferry_feature_name(size_t", "ferry_feature_name(int"),
        (extension, "} VkDxilCountersFERRY;", "uint64_t waits; } VkDxilCountersFERRY;"),
        (extension, "OVERRIDE_TRUE_FERRY = 2", "OVERRIDE_TRUE_FERRY = 3"),
        (extension, ")2046000004)", ")2046000040)"),
        (extension, "const char* pPath", "char* pPath"),
    ] {
        assert_eq!(broken(released, &header.replace(from, to)).len(), 1, "{from}");
    }
}

#[test]
fn the_libraries_keep_their_symbols_and_names() {
    let layer = std::env::var("FERRY_TEST_LAYER").expect("scripts/test builds the libraries");
    for line in include_str!("api/symbols.txt").lines() {
        let (library, names) = line.split_once(": ").unwrap();
        let mut objdump = Command::new("objdump");
        objdump.args(["--private-headers", "--dynamic-syms"]);
        let output = objdump.arg(Path::new(&layer).with_file_name(library)).output().unwrap();
        let listing = String::from_utf8(output.stdout).unwrap();
        let defined = listing.lines().filter(|it| it.contains(".text") || it.contains("SONAME"));
        let defined: Vec<_> = defined.filter_map(|it| it.split_whitespace().last()).collect();
        for name in names.split_whitespace() {
            assert!(defined.contains(&name), "{library} has lost {name}");
        }
    }
}
