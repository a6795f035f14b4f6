"""Sorts C++ sources into groups that mean the same when joined end to end.

Joined sources share the work of parsing headers and instantiating
templates, but each also sees what the earlier ones kept to themselves.
So a source joins a group only if it uses none of those names.

As a program, it prints the number of each given source's group.
"""
import functools
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator, Sequence

ROOT = Path(__file__).resolve().parents[2]
LARGEST_GROUP = 12

NOT_CODE = re.compile(
    r'//[^\n]*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"'
    r"|\b\d[\w'.]*|'(?:\\.|[^'\\\n])+'|\[\[.*?\]\]", re.DOTALL)
DIRECTIVE = re.compile(r"^ *#(?:.*\\\n)*.*", re.MULTILINE)
INCLUDE = re.compile(r'^ *# *include *["<](.+?)[">]', re.MULTILINE)
DEFINE = re.compile(r"^ *# *define\b", re.MULTILINE)
TOKEN = re.compile(r"\w+|::|->|\S")
OPENERS = {"(", "[", "{"}
CLOSERS = {")", "]", "}"}
# A declaration with one of these words needs no header to declare it too.
PRIVATE_WORDS = {"class", "concept", "constexpr", "enum", "inline", "static",
                 "struct", "template", "typedef", "union", "using"}
KEYWORDS = PRIVATE_WORDS | {"char", "const", "decltype", "double", "final",
                            "float", "int", "namespace", "noexcept",
                            "requires", "static_assert", "try", "void"}
AFTER_A_NAME = {"(", "[", "{", "}", "=", ":", ",", ";", "final"}


@dataclass
class Names:
    """What one file does with names, not counting its headers."""
    declared: set[str] = field(default_factory=set)
    private: set[str] = field(default_factory=set)
    used: set[str] = field(default_factory=set)
    # Each `using namespace`, with the namespace that it stands in.
    directives: set[str] = field(default_factory=set)
    # Each alias by name, since two files may both make the same one.
    aliases: dict[str, str] = field(default_factory=dict)


def declarations(tokens: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Each declaration in a namespace, after the namespaces around it.

    What stands in brackets is left out, but for the names in a plain enum.
    """
    scope: list[str] = []
    words: list[str] = []
    depth = 0
    for token in tokens:
        if depth:
            depth += (token in OPENERS) - (token in CLOSERS)
            if words[0] == "enum" and "class" not in words:
                words.append(token)
            if not depth and token == "}":
                yield scope, words
                words = []
        elif token == "{" and words[:1] in (["namespace"], ["extern"]):
            scope, words = [*scope, "".join(words)], []
        elif token in ("}", ";"):
            yield scope, words
            scope, words = scope[:-1] if token == "}" else scope, []
        else:
            words.append(token)
            depth = int(token in OPENERS)


def declared_by(words: list[str]) -> set[str]:
    """The names that a declaration may bring in. A few too many do no harm."""
    if words[:1] == ["using"] and "=" not in words:
        return {words[-1]}
    names = {"operator"} & set(words)
    in_value = False
    for before, word, after in zip(["", *words], words, [*words[1:], ";"]):
        # A value, a base class or an initialiser only uses names.
        in_value |= word in ("=", ":") and words[0] != "template"
        is_macro = word.isupper() and after == "("
        if (word.isidentifier() and after in AFTER_A_NAME and not is_macro
                and before != "::" and (not in_value or before in ",{")):
            names.add(word)
    return names - KEYWORDS


@functools.cache
def names_in(file: Path) -> Names:
    text = file.read_text()
    tokens = TOKEN.findall(DIRECTIVE.sub("", NOT_CODE.sub(" ", text)))
    names = Names()
    for first, second, word in zip(["", "", *tokens], ["", *tokens], tokens):
        if second not in (".", "->") and (first, second) != ("std", "::"):
            names.used.add(word)
    for scope, words in declarations(tokens):
        if words[:2] == ["using", "namespace"]:
            # Literals have no name that another could hide.
            if not words[-1].endswith("literals"):
                names.directives.add(" ".join(scope + words))
            continue
        if words[:1] in (["using"], ["namespace"]) and "=" in words:
            names.aliases[words[1]] = " ".join(scope + words)
        names.declared |= declared_by(words)
        is_constant = words[:1] == ["const"] and (
            "=" in words or "(" not in words)
        if ("namespace" in scope + words or is_constant
                or PRIVATE_WORDS & set(words)):
            names.private |= declared_by(words)
    return names


@functools.cache
def headers_of(source: Path) -> frozenset[Path]:
    """The project's headers that it includes, directly or not."""
    found: set[Path] = set()
    waiting = [source]
    while waiting:
        file = waiting.pop()
        for name in INCLUDE.findall(file.read_text()):
            for folder in (file.parent, ROOT, ROOT / "lib" / "include"):
                if (folder / name).is_file() and folder / name not in found:
                    found.add(folder / name)
                    waiting.append(folder / name)
    return frozenset(found)


def declared_in(headers: frozenset[Path]) -> set[str]:
    return {name for header in headers for name in names_in(header).declared}


def may_follow(first: Path, second: Path) -> bool:
    # A macro can change any header that comes after it, or come too late.
    if any(DEFINE.search(file.read_text()) for file in (first, second)):
        return False
    early, late = names_in(first), names_in(second)
    ours, theirs = headers_of(second), headers_of(first)
    new, foreign = declared_in(ours - theirs), declared_in(theirs - ours)
    agreed = {name for name, _ in early.aliases.items() & late.aliases.items()}
    # A header of the first could hide or overload what the second means.
    twice = foreign & declared_in(ours) & late.used - {"operator"}
    return (early.directives <= late.directives
            and early.private & (late.used | new) <= agreed
            and late.private & (early.declared | foreign) <= agreed
            and not twice)


def make_groups(sources: Sequence[Path]) -> list[list[Path]]:
    """Each group keeps the order in which its sources were given."""
    groups: list[list[Path]] = []
    for source in sources:
        for group in groups:
            if len(group) < LARGEST_GROUP and all(
                    may_follow(member, source) for member in group):
                group.append(source)
                break
        else:
            groups.append([source])
    return groups


def main() -> None:
    sources = [Path(name) for name in sys.argv[1:]]
    numbers = {source: number
               for number, group in enumerate(make_groups(sources))
               for source in group}
    for source in sources:
        print(numbers[source])


if __name__ == "__main__":
    main()
