#!/usr/bin/env python3
"""Prints src/registry.rs, given the path of vk.xml."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from string import ascii_uppercase
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

# The structures whose chains the layer edits.
PARENTS = {
    "VkDeviceCreateInfo",
    "VkShaderModuleCreateInfo",
    "VkShaderCreateInfoEXT",
    "VkPipelineShaderStageCreateInfo",
    "VkComputePipelineCreateInfo",
    "VkGraphicsPipelineCreateInfo",
    "VkRayTracingPipelineCreateInfoKHR",
    "VkRayTracingPipelineCreateInfoNV",
    "VkExecutionGraphPipelineCreateInfoAMDX",
}
# Ferry also uses a vendor's feature of these names, and puts the vendor's suffix on it.
ALSO_BY_VENDOR = {"rayTracingInvocationReorder"}
FEATURES_2 = 1_000_059_000
# Ferry needs this version, so no extension matters that it holds.
BASE_VERSION = 3
SCALARS = {"char": 1, "uint8_t": 1, "uint16_t": 2, "uint32_t": 4, "int32_t": 4, "float": 4}
SCALARS |= {"uint64_t": 8, "int64_t": 8, "size_t": 8}
POINTER = 8
# What Ferry uses of a Vulkan that is newer than the pinned vk.xml, in the same form.
NEWER = """
<registry>
  <types>
    <type category="struct" name="VkPhysicalDeviceShaderMixedFloatDotProductFeaturesVALVE"
          structextends="VkPhysicalDeviceFeatures2,VkDeviceCreateInfo">
      <member values="MIXED_DOT"><type>VkStructureType</type> <name>sType</name></member>
      <member><type>void</type>* <name>pNext</name></member>
      <member><type>VkBool32</type><name>shaderMixedFloatDotProductFloat16AccFloat32</name></member>
      <member><type>VkBool32</type><name>shaderMixedFloatDotProductFloat16AccFloat16</name></member>
      <member><type>VkBool32</type><name>shaderMixedFloatDotProductBFloat16Acc</name></member>
      <member><type>VkBool32</type><name>shaderMixedFloatDotProductFloat8AccFloat32</name></member>
    </type>
  </types>
  <extensions>
    <extension name="VK_VALVE_shader_mixed_float_dot_product" number="674" supported="vulkan">
      <require>
        <enum offset="0" name="MIXED_DOT"/>
        <type name="VkPhysicalDeviceShaderMixedFloatDotProductFeaturesVALVE"/>
      </require>
    </extension>
  </extensions>
</registry>
"""


def for_vulkan(element: Element) -> bool:
    """Leaves out Vulkan SC and disabled extensions."""
    return "vulkan" in element.get("api", element.get("supported", "vulkan")).split(",")


def members(struct: Element) -> list[Element]:
    return [member for member in struct.findall("member") if for_vulkan(member)]


def round_up(size: int, alignment: int) -> int:
    return -(-size // alignment) * alignment


class Registry:
    def __init__(self, path: str) -> None:
        root = ElementTree.parse(path).getroot()
        root.extend(ElementTree.fromstring(NEWER))
        types = filter(for_vulkan, root.findall("types/type"))
        self.types = {t.get("name") or t.findtext(".//name"): t for t in types}
        self.widths = {e.get("name"): int(e.get("bitwidth", 32)) // 8 for e in root.iter("enums")}
        self.values = {e.get("name"): e.get("value") for e in root.findall("enums/enum")}
        self.offered: set[str | None] = set()
        self.deprecated: set[str | None] = set()
        self.providers: dict[str, set[str]] = {}
        self.subgroup_bits = root.findall("enums[@name='VkSubgroupFeatureFlagBits']/enum")
        self.subgroup_bits += root.findall(".//enum[@extends='VkSubgroupFeatureFlagBits']")
        for provider in filter(for_vulkan, root.findall("feature") + root.findall("*/extension")):
            self.read_provider(provider)

    def read_provider(self, provider: Element) -> None:
        blocks = filter(for_vulkan, provider.findall("require"))
        names = {t.get("name") for block in blocks for t in block.findall("type")}
        self.offered |= names
        for name in filter(self.types.__contains__, names):
            original = self.types[name].get("alias") or str(name)
            source = provider.attrib["number" if provider.tag == "feature" else "name"]
            self.providers.setdefault(original, set()).add(source)
        if provider.get("deprecatedby") is not None:
            self.deprecated |= names
        for enum in provider.findall("require/enum[@offset]"):
            block = int(enum.get("extnumber") or provider.attrib["number"]) - 1
            value = 1_000_000_000 + 1000 * block + int(enum.attrib["offset"])
            self.values[enum.get("name")] = str(value)
        for enum in provider.findall("require/enum[@value]"):
            self.values[enum.get("name")] = enum.get("value")

    def layout(self, name: str | None) -> tuple[int, int]:
        """The size and alignment of a type on a 64-bit machine."""
        if name in SCALARS:
            return SCALARS[name], SCALARS[name]
        definition = self.types[name]
        category = definition.get("category")
        if alias := definition.get("alias"):
            return self.layout(alias)
        if category in ("basetype", "bitmask"):
            return self.layout(definition.findtext("type"))
        if category in ("handle", "funcpointer"):
            return POINTER, POINTER
        if category == "enum":
            return self.widths[name], self.widths[name]
        assert category == "struct", name
        end, alignment = 0, 1
        for size, member_alignment in map(self.member_layout, members(definition)):
            end = round_up(end, member_alignment) + size
            alignment = max(alignment, member_alignment)
        return round_up(end, alignment), alignment

    def member_layout(self, member: Element) -> tuple[int, int]:
        declaration = "".join(member.itertext()).removesuffix(member.findtext("comment", ""))
        assert ":" not in declaration, declaration
        is_pointer = "*" in declaration
        size, alignment = (POINTER, POINTER) if is_pointer else self.layout(member.findtext("type"))
        for bound in declaration.split("[")[1:]:
            length = bound.split("]")[0]
            size *= int(self.values.get(length) or length)
        return size, alignment

    def chainable(self, parents: set[str]) -> Iterator[tuple[int, str]]:
        """The sType and name of each structure that extends one of the parents."""
        for name, struct in self.types.items():
            extended = struct.get("structextends", "").split(",")
            if name in self.offered and parents.intersection(extended):
                yield int(self.values[members(struct)[0].get("values")] or ""), str(name)

    def booleans(self, parent: str) -> list[tuple[str, int, int, str]]:
        """The name, sType, offset and structure of each VkBool32 that extends the parent."""
        found = []
        for s_type, struct in self.chainable({parent}):
            end = 0
            for member in members(self.types[struct]) if struct not in self.deprecated else []:
                size, alignment = self.member_layout(member)
                end = round_up(end, alignment) + size
                if member.findtext("type") == "VkBool32":
                    found.append((member.findtext("name", ""), s_type, end - size, struct))
        # A vendor's feature may have the name of a later one from Khronos, and other SPIR-V.
        shared = {row[0] for row in found if not is_vendors(row[3])}
        return sorted(
            (name + vendor_of(struct) * (name in shared), s_type, offset, struct)
            for name, s_type, offset, struct in found
            if not (is_vendors(struct) and name in shared) or name in ALSO_BY_VENDOR
        )

    def sources(self, struct: str) -> str:
        """The minor version of Vulkan that has a structure, and the extensions that do."""
        providers = self.providers[struct]
        minor = min((int(it[2:]) for it in providers if it.startswith("1.")), default=None)
        extensions = sorted(it for it in providers if it.startswith("VK_"))
        if minor is not None and minor <= BASE_VERSION:
            extensions = []
        elif not is_vendors(struct):
            # The forerunners of other vendors have SPIR-V extensions of their own.
            extensions = [it for it in extensions if it.split("_")[1] in ("EXT", "KHR", "VALVE")]
        version = "None" if minor is None else f"Some({minor})"
        return version + ", &[" + ", ".join(f'c"{it}"' for it in extensions) + "]"


def is_vendors(struct: str) -> bool:
    return struct[-1].isupper() and not struct.endswith(("KHR", "EXT"))


def vendor_of(struct: str) -> str:
    return struct[len(struct.rstrip(ascii_uppercase)) :] if is_vendors(struct) else ""


def table(doc: str, declaration: str, rows: Iterable[str]) -> None:
    print(f"\n/// {doc}\n#[rustfmt::skip]\npub static {declaration} = &[")
    for row in rows:
        print("    " + row)
    print("];")


def main() -> None:
    registry = Registry(sys.argv[1])
    core = members(registry.types["VkPhysicalDeviceFeatures"])
    features = registry.booleans("VkPhysicalDeviceFeatures2")
    for index, member in enumerate(core):
        name = member.findtext("name", "")
        features.append((name, FEATURES_2, 16 + 4 * index, "VkPhysicalDeviceFeatures2"))
    properties = registry.booleans("VkPhysicalDeviceProperties2")
    bits = {it.attrib["name"]: it.get("bitpos") for it in registry.subgroup_bits}

    print("//! Generated from `vk.xml` by `scripts/generate`. Do not edit.\n\nuse std::ffi::CStr;")
    table(
        "The `sType` and size of each structure in a chain that the layer edits, by `sType`.",
        "SIZES: &[(i32, u16)]",
        (
            f"({s_type}, {registry.layout(name)[0]}), // {name}"
            for s_type, name in sorted(registry.chainable(PARENTS))
        ),
    )
    for kind, rows in [("FEATURES", features), ("PROPERTIES", properties)]:
        table(
            "Each boolean's name, the `sType` of a structure that has it, and its index there.",
            f"{kind}: &[(&str, i32, u8)]",
            (f'("{name}", {s_type}, {(at - 16) // 4}),' for name, s_type, at, _ in sorted(rows)),
        )
    table(
        "Each of those structures by `sType`: its size, the Vulkan 1.x and the extensions with it.",
        "STRUCTURES: &[(i32, u16, Option<u32>, &[&CStr])]",
        (
            f"({s_type}, {registry.layout(name)[0]}, {registry.sources(name)}), // {name}"
            for s_type, name in sorted({(row[1], row[3]) for row in features + properties})
        ),
    )
    table(
        "`VkSubgroupFeatureFlagBits`",
        "SUBGROUP_OPERATIONS: &[(&str, u32)]",
        (f'("{name}", {1 << int(bit):#x}),' for name, bit in sorted(bits.items()) if bit),
    )


if __name__ == "__main__":
    main()
