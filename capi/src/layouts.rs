//! Has C and C++ compilers compare the header with `types.rs`.

use std::fs;
use std::process::Command;

use crate::types::{CONSTANTS, LAYOUTS};

/// A structure's name and size, and each member's name, offset and size.
pub type Layout = (&'static str, usize, &'static [(&'static str, usize, usize)]);

const HEADER: &str = include_str!("../include/ferry.h");

#[test]
fn the_header_agrees_as_c99_and_as_cpp17() {
    assert_eq!(HEADER.matches("\n} Ferry").count(), LAYOUTS.len());
    // One is the include guard.
    assert_eq!(HEADER.matches("\n#define FERRY_").count(), CONSTANTS.len() + 1);
    let mut claims: Vec<_> =
        CONSTANTS.iter().map(|(name, value)| format!("FERRY_{name} == {value}u")).collect();
    for (name, size, members) in LAYOUTS {
        claims.push(format!("sizeof({name}) == {size}"));
        for (member, offset, size) in *members {
            let member = member.trim_start_matches("r#");
            claims.push(format!("offsetof({name}, {member}) == {offset}"));
            claims.push(format!("sizeof((({name} *)0)->{member}) == {size}"));
        }
    }
    let check = |(index, claim)| format!("typedef char claim{index}[{claim} ? 1 : -1];\n");
    let file = tempfile::NamedTempFile::new().unwrap();
    let checks: String = claims.iter().enumerate().map(check).collect();
    fs::write(&file, HEADER.to_owned() + &checks).unwrap();
    for (compiler, language) in [("cc", ["-xc", "-std=c99"]), ("c++", ["-xc++", "-std=c++17"])] {
        // A later member could hide in padding, where `size` would not show it.
        let strict = ["-fsyntax-only", "-Wall", "-Wextra", "-Wpadded", "-pedantic", "-Werror"];
        let output =
            Command::new(compiler).args(language).args(strict).arg(file.path()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}
