"""Runs clang-tidy on C++ files, skipping those that have passed before.

A pass is remembered by a hash of all that decides it: the source with
every header that it includes, the flags, the settings and the program.

Sources are checked in groups, joined into one file: some checks look only
at the file that they are given. Where a group fails, each of its sources
is checked alone, and only that verdict counts.
"""
import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from groups import INCLUDE, ROOT, make_groups

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
STAMPS = CACHE / "tactus" / "tidy"
INCLUDED = re.compile(rb'\n# 1 "(.*)" 1$', re.MULTILINE)


@dataclass
class Source:
    path: Path
    command: tuple[str, ...]
    stamp: Path
    headers: frozenset[Path]


def compile_commands(build: Path) -> dict[Path, tuple[str, ...]]:
    """Each source's compiler and flags, less sanitizers and file names."""
    commands = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        commands[Path(entry["file"]).resolve()] = tuple(
            word for word in words[:words.index("-o")]
            if "sanitize" not in word)
    return commands


@functools.cache
def ask(*command: str) -> str:
    return subprocess.check_output(command, text=True)


@functools.cache
def real_path(name: bytes) -> Path:
    return Path(os.fsdecode(name)).resolve()


def survey(path: Path, command: tuple[str, ...], program: str) -> Source:
    # Unlike plain preprocessing, this keeps comments and macros, which
    # clang-tidy reads too. What fails here fails again in clang-tidy.
    text = subprocess.run(
        [*command, "-w", "-E", "-frewrite-includes", str(path)],
        capture_output=True).stdout
    headers = frozenset(map(real_path, INCLUDED.findall(text)))
    settings = ask(program, "--dump-config", str(path.parent / "a.cpp"), "--")
    inputs = [ask(program, "--version"), settings, shlex.join(command)]
    key = "\0".join([*inputs, str(path)]).encode() + text
    key = key.replace(os.fsencode(ROOT) + b"/", b"")
    key = key.replace(b"-I" + os.fsencode(ROOT), b"-I.")
    stamp = STAMPS / hashlib.sha256(key).hexdigest()
    return Source(path, command, stamp, headers)


def grouped(sources: list[Source]) -> list[list[Source]]:
    """The largest come first, so that no core is left with one at the end."""
    alike = defaultdict(list)
    for source in sources:
        path = source.path
        alike[source.command, path.parent, path.suffix].append(path)
    by_path = {source.path: source for source in sources}
    return sorted(([by_path[path] for path in group]
                   for paths in alike.values()
                   for group in make_groups(paths)), key=len, reverse=True)


def joined(group: list[Source]) -> str:
    """Their text, with a remark where one includes what an earlier one did."""
    lines = []
    earlier: set[str] = set()
    for source in group:
        text = source.path.read_text()
        repeats = set(earlier)
        for line in text.splitlines():
            include = INCLUDE.match(line)
            if include and include[1] in repeats:
                # Only once, so that a source's own duplicate is still found.
                repeats.remove(include[1])
                line += "  // NOLINT(readability-duplicate-include)"
            lines.append(line + "\n")
        earlier.update(INCLUDE.findall(text))
    return "".join(lines)


def faults_in(file: Path, command: tuple[str, ...], *tidy: str) -> str:
    # The analyser would pass over a function that it has met in a caller.
    every_function = ["-Xclang", "-analyzer-inlining-mode=all"]
    run = subprocess.run(
        [*tidy, "--quiet", str(file), "--", *command[1:], *every_function],
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    output = run.stdout.decode(errors="replace")
    return f"{file}:\n{output}" if run.returncode != 0 else ""


def passes_as_one(group: list[Source], program: str) -> bool:
    # clang-tidy sees the text among its sources, and so takes their settings.
    place = group[0].path.with_stem("joined-sources")
    with tempfile.TemporaryDirectory() as folder:
        text, overlay = Path(folder, "text"), Path(folder, "overlay.json")
        text.write_text(joined(group))
        overlay.write_text(json.dumps({
            "version": 0, "use-external-names": False,
            "roots": [{"type": "file", "name": str(place),
                       "external-contents": str(text)}]}))
        return not faults_in(place, group[0].command, program,
                             f"--vfsoverlay={overlay}")


def check(group: list[Source], program: str) -> list[str]:
    """What is wrong with each source that fails."""
    if len(group) == 1:
        if faults := faults_in(group[0].path, group[0].command, program):
            return [faults]
    elif not passes_as_one(group, program):
        print(f"checking one by one in {group[0].path.parent}", flush=True)
        return [faults for each in group for faults in check([each], program)]
    for source in group:
        source.stamp.touch()
    return []


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True,
                        help="a build folder that was configured for clang")
    parser.add_argument("--program", default="clang-tidy")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()

    STAMPS.mkdir(parents=True, exist_ok=True)
    commands = compile_commands(options.build)
    files = {file.resolve() for file in options.files}
    failed = 0
    with ThreadPoolExecutor(options.jobs) as pool:
        sources = list(pool.map(
            lambda path: survey(path, commands[path], options.program),
            sorted(files & commands.keys())))
        changed = [source for source in sources if not source.stamp.exists()]
        for faults in pool.map(lambda group: check(group, options.program),
                               grouped(changed)):
            print(*faults, sep="", end="", flush=True)
            failed += len(faults)
    unseen = files.difference(commands, *(each.headers for each in sources))
    for file in sorted(unseen):
        print(f"{file}: not checked, since no target compiles or includes it")
    print(f"clang-tidy: {len(sources)} sources, {len(sources) - len(changed)} "
          f"of them unchanged since they passed, {failed} failed")
    return 1 if failed or unseen else 0


if __name__ == "__main__":
    sys.exit(main())
