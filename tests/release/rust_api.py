#!/usr/bin/env python3
"""Prints a program that uses every public item of some crates, given rustdoc's JSON of each.

It compiles for as long as each item keeps its path, its exact type, its traits and its value as a
number, and as long as what could be listed in full still can. It reads the JSON of Rust 1.95.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# No program can name these, or require them.
UNNAMEABLE = {"Drop", "Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"}
# A free function must name the lifetimes that a method leaves out.
ELIDED, OF_SELF, OF_IMPL = "'_", "'s", "'i"


def listed(items: Iterable[str], brackets: str = "") -> str:
    text = ", ".join(items)
    return brackets[0] + text + brackets[1] if brackets and text else text


def is_open(item: Json) -> bool:
    return "non_exhaustive" in item["attrs"]


class Crate:
    def __init__(self, path: str) -> None:
        self.json = json.loads(Path(path).read_text())
        self.own = ""

    def item(self, number: int) -> Json:
        return dict(self.json["index"][str(number)])

    def exports(self, module: Json) -> Iterator[Json]:
        for item in map(self.item, module["inner"]["module"]["items"]):
            if use := item["inner"].get("use"):
                target = self.item(use["id"])
                yield from self.exports(target) if use["is_glob"] else [target]
            elif "module" not in item["inner"]:
                yield item

    def path(self, path: Json) -> str:
        """Items are defined in private modules, and exported from the first or from the crate."""
        crate, *modules, name = self.json["paths"][str(path["id"])]["path"]
        crate = "std" if crate in ("core", "alloc") else crate
        is_nested = crate == "std" or modules[:1] in (["vk"], ["prelude"])
        text = "::".join([crate, *modules[: int(is_nested)], name])
        arguments = path.get("args") or {}
        if call := arguments.get("parenthesized"):
            return f"{text}({listed(map(self.type, call['inputs']))}){self.result(call)}"
        angled = arguments.get("angle_bracketed", {"args": [], "constraints": []})
        given = [it.get("lifetime") or self.type(it["type"]) for it in angled["args"]]
        for it in angled["constraints"]:
            given.append(f"{it['name']} = {self.type(it['binding']['equality']['type'])}")
        return text + listed(given, "<>")

    def type(self, whole: Json) -> str:
        [(kind, it)] = whole.items()
        match kind:
            case "primitive" | "generic":
                return self.own if it == "Self" else str(it)
            case "resolved_path":
                return self.path(it)
            case "borrowed_ref":
                mutable = "mut " * it["is_mutable"]
                return f"&{it['lifetime'] or ELIDED} {mutable}{self.type(it['type'])}"
            case "raw_pointer":
                return f"*{'mut' if it['is_mutable'] else 'const'} {self.type(it['type'])}"
            case "slice":
                return f"[{self.type(it)}]"
            case "array":
                return f"[{self.type(it['type'])}; {it['len']}]"
            case "tuple":
                return "(" + "".join(self.type(part) + "," for part in it) + ")"
            case "impl_trait":
                return "impl " + self.bounds(it)
            case "dyn_trait":
                return "(dyn " + " + ".join(self.path(one["trait"]) for one in it["traits"]) + ")"
            case "function_pointer":
                inputs = listed(self.type(pair[1]) for pair in it["sig"]["inputs"])
                return f'unsafe extern "system" fn({inputs}){self.result(it["sig"])}'
        raise SystemExit(f"this script cannot print a {kind}")

    def result(self, signature: Json) -> str:
        return f" -> {self.type(signature['output'])}" if signature["output"] else ""

    def bounds(self, bounds: list[Json]) -> str:
        kept = [it for it in bounds if "use" not in it]
        return " + ".join(
            it.get("outlives") or self.path(it["trait_bound"]["trait"]) for it in kept
        )

    def generics(self, *lists: Json) -> tuple[list[str], str]:
        """The parameters, and the `where` clause."""
        names, clauses = [], []
        for parameter in (it for one in lists for it in one["params"]):
            kind = parameter["kind"].get("type", {})
            if not kind.get("is_synthetic"):
                names.append(parameter["name"])
                if kind.get("bounds"):
                    clauses.append(f"{parameter['name']}: {self.bounds(kind['bounds'])}")
        for it in (it["bound_predicate"] for one in lists for it in one["where_predicates"]):
            clauses.append(f"{self.type(it['type'])}: {self.bounds(it['bounds'])}")
        return names, f" where {listed(clauses)}" if clauses else ""

    def function(self, callee: str, function: Json, outer: Json) -> str:
        """A function with the same signature, which calls this one."""
        names, clause = self.generics(outer, function["generics"])
        inputs = function["sig"]["inputs"]
        types, result = [self.type(pair[1]) for pair in inputs], self.result(function["sig"])
        if inputs and inputs[0][0] == "self" and types[0].startswith("&" + ELIDED):
            types[0], result = types[0].replace(ELIDED, OF_SELF, 1), result.replace(ELIDED, OF_SELF)
        header, arguments = function["header"], [f"a{index}" for index in range(len(types))]
        start = "const " * header["is_const"] + "unsafe " * header["is_unsafe"]
        parameters = listed(f"{name}: {it}" for name, it in zip(arguments, types, strict=True))
        signature = f"<{listed([OF_SELF, OF_IMPL, *names])}>({parameters}){result}"
        return f"{start}fn f{signature}{clause} {{ {callee}({listed(arguments)}) }}"

    def pattern(self, name: str, item: Json, kind: Json | str) -> str:
        """A match arm that names each field of a struct or a variant, and checks its type."""
        shape = next(iter(kind.values())) if isinstance(kind, dict) else []
        numbers = shape["fields"] if isinstance(shape, dict) else shape
        fields = [self.item(it) for it in numbers if it is not None]
        is_whole = len(fields) == len(numbers) and not is_open(item)
        is_whole &= not (isinstance(shape, dict) and shape["has_stripped_fields"])
        bound = [f"{it['name']}: f_{it['name']}" for it in fields] + [".."] * (not is_whole)
        types = [(it["name"], self.type(it["inner"]["struct_field"])) for it in fields]
        checks = "".join(f"same::<{it}, _>(f_{name}); " for name, it in types)
        return f"{name} {{ {listed(bound)} }} => {{ {checks}}}"

    def data(self, name: str, item: Json) -> Iterator[str]:
        [(kind, it)] = item["inner"].items()
        names, _ = self.generics(it["generics"])
        self.own = name + listed(names, "<>")
        variants = [self.item(number) for number in it.get("variants", [])]
        arms = [self.pattern(name, item, it["kind"])] if kind == "struct" else []
        for one in variants:
            arms.append(
                self.pattern(f"{name}::{one['name']}", one, one["inner"]["variant"]["kind"])
            )
        arms += ["_ => {}"] * (kind == "enum" and is_open(item))
        body = "".join(f"\n    {arm}" for arm in arms)
        yield f"fn f{listed(names, '<>')}(it: {self.own}) {{ match it {{{body}\n}} }}"
        if all(one["inner"]["variant"]["kind"] == "plain" for one in variants):
            number = -1
            for one in variants:
                given = one["inner"]["variant"]["discriminant"]
                number = int(given["value"]) if given else number + 1
                yield f"assert!({name}::{one['name']} as i64 == {number});"
        yield from self.impls(self.item(number)["inner"]["impl"] for number in it["impls"])

    def impls(self, impls: Iterable[Json]) -> Iterator[str]:
        traits: dict[tuple[str, str], list[str]] = {}
        for it in impls:
            if it["blanket_impl"] or it["is_negative"]:
                continue
            self.own = self.type(it["for"]).replace(ELIDED, OF_IMPL)
            names, clause = self.generics(it["generics"])
            if not it["trait"]:
                yield from self.members(it)
            elif it["trait"]["path"] not in UNNAMEABLE:
                start = f"fn f<{listed([OF_IMPL, *names])}>(it: {self.own})"
                traits.setdefault((start, clause), []).append(self.path(it["trait"]))
        for (start, clause), all_traits in traits.items():
            yield f"{start} -> impl {' + '.join(sorted(all_traits))}{clause} {{ it }}"

    def members(self, impl: Json) -> Iterator[str]:
        for item in map(self.item, impl["items"]):
            path = f"<{self.own}>::{item['name']}"
            if function := item["inner"].get("function"):
                yield self.function(path, function, impl["generics"])
            else:
                yield self.constant(path, item["inner"]["assoc_const"])

    def constant(self, path: str, constant: Json) -> str:
        return f"fn f() {{ same::<{self.type(constant['type'])}, _>(const {{ {path} }}) }}"

    def checks(self) -> Iterator[str]:
        root = self.item(self.json["root"])
        for item in sorted(self.exports(root), key=lambda it: it["name"]):
            [(kind, it)] = item["inner"].items()
            name = f"{root['name']}::{item['name']}"
            if kind in ("struct", "enum"):
                yield from self.data(name, item)
            elif kind == "function":
                yield self.function(name, it, {"params": [], "where_predicates": []})
            elif kind == "constant":
                yield self.constant(name, it)
            elif kind == "type_alias":
                yield f"fn f(it: {name}) {{ same::<{self.type(it['type'])}, _>(it) }}"
            elif kind == "trait" and not it["items"]:
                yield f"struct Own; {'unsafe ' * it['is_unsafe']}impl {name} for Own {{}}"
            else:
                raise SystemExit(f"this script cannot check the {kind} {name}")


def main() -> None:
    print("// The Rust APIs of the last release, from scripts/record-api. Do not edit.\n")
    for path in sys.argv[1:]:
        for check in Crate(path).checks():
            print(f"const _: () = {{ {check} }};")


if __name__ == "__main__":
    main()
