#!/usr/bin/env python3
"""Prints include/vk_ferry_shader_dxil.h, from the Rust declarations in src.

A declaration is exported if its documentation starts with its C name, as in "`VkNameFERRY`: ...".
Names and types follow the conventions by which ash is generated from Vulkan's, in reverse.
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

FILES = sorted((Path(__file__).parent / "src").glob("*.rs"))
SOURCE = "\n".join(path.read_text() for path in FILES if path.name != "macros.rs")
WIDTH = 100

SCALARS = {"u32": "uint32_t", "u64": "uint64_t", "i32": "int32_t", "f32": "float"}
SCALARS |= {"usize": "size_t", "c_char": "char", "c_void": "void"}

DOC = r"((?: *///.*\n)+)"
DECLARATION = re.compile(
    r"^(?:(?P<macro>tagged|flags|enumeration)! \{\n)?"
    r"(?P<doc> */// `Vk\w+FERRY`: .*\n(?: *///.*\n)*)(?: *#\[.*\n)*"
    r" *(?:pub struct )?(?P<name>\w+)(?:<'a>)?"
    r"(?:\(u64\);|(?: = (?P<s_type>\d+), (?P<next>[^{]+))? \{\n(?P<body>(?:.*\n)*?) *\})",
    re.MULTILINE,
)
FIELD = re.compile(DOC + r" *pub (\w+): (.+),")
VALUE = re.compile(DOC + r" *(\w+) = (\w+),")
COMMAND = re.compile(r"pub type (PFN_\w+) =\s+unsafe [^(]+\(([^)]*)\)(?: -> ([\w:]+))?;")


def camel_case(name: str) -> str:
    return re.sub(r"_(\w)", lambda match: match[1].upper(), name)


def upper_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).upper()


def c_type(rust: str) -> str:
    rust = re.sub(r"<'\w+>", "", rust)
    if rust.startswith("*"):
        kind, pointee = rust.split(" ", 1)
        if kind == "*mut":
            return c_type(pointee) + "*"
        return f"{c_type(pointee)} const*" if "*" in pointee else f"const {c_type(pointee)}*"
    if rust.startswith("vk::"):
        return "Vk" + rust.removeprefix("vk::")
    return SCALARS.get(rust, f"Vk{rust}FERRY")


def variable(name: str, rust: str) -> str:
    if array := re.fullmatch(r"\[(.+); (\d+)\]", rust):
        return f"{variable(name, array[1])}[{array[2]}]"
    # ash has one type for a mask and for one of its bits.
    is_one_stage = (name, rust) == ("stage", "vk::ShaderStageFlags")
    return f"{'VkShaderStageFlagBits' if is_one_stage else c_type(rust)} {camel_case(name)}"


def comment(doc: str, indent: str = "") -> Iterator[str]:
    text = " ".join(doc.replace("///", " ").split())
    text = re.sub(r"^`Vk\w+FERRY`: (.)", lambda match: match[1].upper(), text)
    text = re.sub(r"`([a-z]+(?:_[a-z]+)+)`", lambda match: camel_case(match[1]), text)
    lines = textwrap.wrap(text.replace("`", ""), WIDTH - len(indent) - len("/*  */"))
    yield f"{indent}/* " + f"\n{indent} * ".join(lines) + " */"


@dataclass
class Type:
    macro: str | None
    doc: str
    name: str
    s_type: str | None
    next: str | None
    body: str | None

    def fields(self) -> list[tuple[str, str, str]]:
        fields = FIELD.findall(self.body or "")
        if len(fields) != len(re.findall(r"^ *pub (?!_marker)", self.body or "", re.MULTILINE)):
            raise SystemExit(f"{self.name} has a field that this script cannot read")
        return fields

    def parents(self) -> list[str]:
        traits = re.findall(rf"extends!\({self.name}: vk::Extends(\w+)\)", SOURCE)
        if f"extends_shaders!({self.name})" in SOURCE:
            traits += ["ShaderModuleCreateInfo", "PipelineShaderStageCreateInfo"]
            traits += ["ShaderCreateInfoEXT", "DxilPrefetchInfoFERRY"]
        return ["Vk" + name for name in traits]

    def lines(self) -> Iterator[str]:
        parents = ", ".join(self.parents())
        yield from comment(self.doc + (f" Extends {parents}." if parents else ""))
        if self.body is None:
            yield f"VK_DEFINE_NON_DISPATCHABLE_HANDLE({c_type(self.name)})"
        elif self.macro == "flags":
            stem = self.name.removesuffix("Flags")
            yield from self.enum(stem + "FlagBits", upper_case(stem), "_BIT")
            yield f"typedef VkFlags {c_type(self.name)};"
        elif self.macro == "enumeration":
            yield from self.enum(self.name, upper_case(self.name), "")
        else:
            yield from self.struct()

    def enum(self, name: str, prefix: str, suffix: str) -> Iterator[str]:
        yield f"typedef enum {c_type(name)} {{"
        for doc, case, value in VALUE.findall(self.body or ""):
            yield from comment(doc, "    ")
            number = f"0x{int(value, 0):08X}" if suffix else value
            yield f"    VK_{prefix}_{case}{suffix}_FERRY = {number},"
        yield f"    VK_{upper_case(name)}_MAX_ENUM_FERRY = 0x7FFFFFFF"
        yield f"}} {c_type(name)};"

    def struct(self) -> Iterator[str]:
        own = c_type(self.name)
        yield f"typedef struct {own} {{"
        if self.next:
            yield f"    VkStructureType sType;\n    {variable('p_next', self.next)};"
        for doc, name, rust in self.fields():
            if not doc.strip().startswith("/// The length of"):
                yield from comment(doc, "    ")
            yield "    " + variable(name, rust).replace(f" {own}*", f" struct {own}*") + ";"
        yield f"}} {own};"


def in_order_of_use(types: dict[str, Type]) -> list[Type]:
    """C needs each type before those that hold it. Structures go by their sType."""
    ordered: list[Type] = []

    def add(it: Type) -> None:
        for _, _, rust in it.fields():
            for name in re.findall(r"(?<![:\w])\w+", rust):
                if name in types and name != it.name:
                    add(types[name])
        if it not in ordered:
            ordered.append(it)

    for it in sorted(types.values(), key=lambda it: (it.s_type is None, it.s_type, it.name)):
        add(it)
    return ordered


def command(name: str, parameters: str, result: str) -> str:
    pairs = [it.strip().split(": ") for it in parameters.split(",") if it.strip()]
    listed = ",\n".join("    " + variable(*pair) for pair in pairs)
    return f"typedef {c_type(result or 'c_void')}(VKAPI_PTR* {name})(\n{listed});"


def constant(name: str) -> str:
    [value] = re.findall(rf"pub const {name}: .* = c?(.*);", SOURCE)
    return str(value)


def main() -> None:
    types = {it["name"]: Type(**it.groupdict()) for it in DECLARATION.finditer(SOURCE)}
    if len(types) != len(re.findall(r"^(?:\w+! \{$|#\[repr\()", SOURCE, re.MULTILINE)):
        raise SystemExit("a declaration's documentation does not start with its C name")
    ordered = in_order_of_use(types)
    print(f"""\
/* VK_FERRY_shader_dxil: pass DXIL wherever Vulkan takes SPIR-V. See docs/extension.md.
 *
 * Enabling the extension is enough to run DXIL. In every structure here, zero means the default.
 * The VkStructureType values are not registered with Khronos.
 *
 * Generated from the Rust bindings by scripts/generate. Do not edit.
 */
#ifndef VK_FERRY_SHADER_DXIL_H_
#define VK_FERRY_SHADER_DXIL_H_ 1

#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {{
#endif

#define VK_FERRY_shader_dxil 1
#define VK_FERRY_SHADER_DXIL_SPEC_VERSION {constant("SPEC_VERSION")}
#define VK_FERRY_SHADER_DXIL_EXTENSION_NAME {constant("NAME")}
#define VK_FERRY_SHADER_DXIL_LAYER_NAME {constant("LAYER_NAME")}

/* The count of a range that has no end. */
#define VK_DXIL_UNBOUNDED_FERRY (~0U)
""")
    for it in filter(lambda it: it.s_type, ordered):
        name = f"VK_STRUCTURE_TYPE_{upper_case(it.name)}_FERRY"
        print(f"#define {name} ((VkStructureType){it.s_type})")
    for it in ordered:
        print("", *it.lines(), sep="\n")
    for found in COMMAND.findall(SOURCE):
        print("\n" + command(*found))
    print("\n#ifdef __cplusplus\n}\n#endif\n\n#endif")


if __name__ == "__main__":
    main()
