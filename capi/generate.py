#!/usr/bin/env python3
"""Prints src/types.rs: the constants and structures of include/ferry.h, for Rust."""

import re
from pathlib import Path

RUST_TYPES = {
    "char": "c_char",
    "float": "f32",
    "size_t": "usize",
    "uint32_t": "u32",
    "uint64_t": "u64",
    "void": "c_void",
    # C sees only pointers to these.
    "FerryBlob": "ferry_cache::Blob",
    "FerryTarget": "ferry_translator::Target",
}
MEMBER = re.compile(r"(?:const )?(?:struct )?(\w+) ((?:\*(?:const )?)*)(\w+)(?:\[(\d+)\])?")


def member(declaration: str) -> str:
    match = MEMBER.fullmatch(declaration)
    if not match or ("*" in declaration and not declaration.startswith("const ")):
        raise SystemExit(f"ferry.h has a member that this script cannot read: {declaration}")
    base, pointers, name, length = match.groups()
    rust = "*const " * pointers.count("*") + RUST_TYPES.get(base, base)
    name = "r#type" if name == "type" else name
    return f"{name}: [{rust}; {length}]" if length else f"{name}: {rust}"


def main() -> None:
    header = (Path(__file__).parent / "include/ferry.h").read_text()
    header = re.sub(r"/\*.*?\*/", "", header, flags=re.DOTALL)
    print("//! Generated from `include/ferry.h` by `scripts/generate`. Do not edit.\n")
    print("use std::ffi::{c_char, c_void};\n\nheader! {")
    for name, value in re.findall(r"#define FERRY_(\w+) (\w+)u\b", header):
        print(f"    const {name} = {value};")
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", header, flags=re.DOTALL):
        print(f"\n    struct {name} {{")
        for declaration in body.split(";")[:-1]:
            print(f"        {member(declaration.strip())},")
        print("    }")
    print("}")


if __name__ == "__main__":
    main()
