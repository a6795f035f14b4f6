"""Reads the declarations of <tactus/tactus.h>.

Run by itself, it writes the bindings' files that are made from them.
"""
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = ROOT / "lib" / "include"
TypedName = tuple[str, str]


def with_includes(name: str, seen: set[str]) -> str:
    """A header's text, with those of Tactus that it includes in place."""
    if name in seen:
        return ""
    seen.add(name)
    return re.sub(r"#include <(tactus/.*)>",
                  lambda found: with_includes(found[1], seen),
                  (INCLUDE / name).read_text())


def declarations() -> list[str]:
    """Each declaration on one line, with no comments or macros."""
    text = with_includes("tactus/tactus.h", set())
    text = re.sub(r"/\*.*?\*/|#ifdef __cplusplus.*?#endif", "", text,
                  flags=re.DOTALL)
    text = re.sub(r"^#.*|TACTUS_API", "", text, flags=re.MULTILINE)
    return [" ".join(found.split())
            for found in re.findall(r"(?:[^;{]|\{[^}]*\})+;", text)]


def typed_name(text: str) -> TypedName:
    kind, _, name = text.strip().rpartition(" ")
    return kind, name


def structs() -> dict[str, list[TypedName]]:
    """The (type, name) of each struct's fields."""
    found = re.findall(r"typedef struct (\w+) \{(.*?); \}",
                       "\n".join(declarations()))
    return {name: [typed_name(field) for field in body.split(";")]
            for name, body in found}


def constants() -> list[str]:
    return re.findall(r"TACTUS_\w+", "\n".join(declarations()))


def functions() -> dict[str, tuple[str, list[TypedName]]]:
    """Each function's result type, and the (type, name) of its parameters."""
    found = re.findall(r"^(.*) (tactus_\w+)\((.*)\);",
                       "\n".join(declarations()), flags=re.MULTILINE)
    return {name: (result, [typed_name(one) for one in given.split(",")
                            if one != "void"])
            for result, name, given in found}


def lua_module() -> str:
    return ("-- Generated from <tactus/tactus.h> by tests/bindings/header.py."
            "\n-- luacheck: no max line length\nreturn [[\n"
            + "\n".join(declarations()) + "\n]]\n")


def godot_header(body: str) -> str:
    return ("// Generated from <tactus/tactus.h> by tests/bindings/header.py."
            "\n// clang-format off\n#pragma once\n\n#include <tactus/tactus.h>"
            f"\n\nnamespace tactus::godot {{\n\n{body}\n"
            "}  // namespace tactus::godot\n")


def godot_structs() -> str:
    lines = [f"inline void destroy({parameters[0][0]} it) {{ {name}(it); }}\n"
             for name, (result, parameters) in functions().items()
             if result == "void"]
    for name, fields in structs().items():
        visits = " ".join(f'visit("{field}", it.{field});'
                          for _, field in fields if field != "unused")
        lines.append(f"void each_field({name}& it, const auto& visit) "
                     f"{{ {visits} }}\n")
    return godot_header("".join(lines))


def godot_functions() -> str:
    visits = "".join(f'  visit("{name.removeprefix("tactus_")}", {name});\n'
                     for name, (result, _) in functions().items()
                     if result != "void")
    return godot_header(
        f"void each_function(const auto& visit) {{\n{visits}}}\n")


def generated() -> dict[Path, str]:
    return {ROOT / "lib/lua/tactus/declarations.lua": lua_module(),
            ROOT / "lib/godot/native/structs.hpp": godot_structs(),
            ROOT / "lib/godot/native/functions.hpp": godot_functions()}


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text)
