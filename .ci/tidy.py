"""Runs clang-tidy on C++ files, skipping those that have passed before.

A pass is remembered by a hash of all that decides it: the source with
every header that it includes, the flags, the settings and the program.
"""
import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
STAMPS = CACHE / "tactus" / "tidy"
INCLUDED = re.compile(rb'^# 1 "(.*)" 1$', re.MULTILINE)


@dataclass
class Verdict:
    faults: str = ""
    remembered: bool = False
    headers: frozenset[Path] = frozenset()


def compile_commands(build: Path) -> dict[Path, list[str]]:
    """Each source's compiler and flags, less sanitizers and file names."""
    commands = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        commands[Path(entry["file"]).resolve()] = [
            word for word in words[:words.index("-o")]
            if "sanitize" not in word
        ]
    return commands


def check(source: Path, command: list[str], program: str,
          version: bytes) -> Verdict:
    # Unlike plain preprocessing, this keeps comments and macros, which
    # clang-tidy reads too.
    text = subprocess.run(
        [*command, "-w", "-E", "-frewrite-includes", str(source)],
        capture_output=True)
    if text.returncode != 0:
        return Verdict(text.stderr.decode(errors="replace"))
    headers = frozenset(Path(os.fsdecode(name)).resolve()
                        for name in INCLUDED.findall(text.stdout))
    settings = subprocess.check_output(
        [program, "--dump-config", str(source), "--"])
    inputs = [version, settings, shlex.join(command).encode(), text.stdout]
    key = b"\0".join(inputs).replace(os.fsencode(ROOT) + b"/", b"")
    key = key.replace(b"-I" + os.fsencode(ROOT), b"-I.")
    stamp = STAMPS / hashlib.sha256(key).hexdigest()
    if stamp.exists():
        return Verdict(remembered=True, headers=headers)

    run = subprocess.run(
        [program, "--quiet", str(source), "--", *command[1:]],
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if run.returncode != 0:
        output = run.stdout.decode(errors="replace")
        return Verdict(f"{source}:\n{output}", headers=headers)
    stamp.touch()
    return Verdict(headers=headers)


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
    version = subprocess.check_output([options.program, "--version"])
    files = {file.resolve() for file in options.files}
    sources = sorted(files & commands.keys())
    unseen = files - commands.keys()
    failed = remembered = 0
    with ThreadPoolExecutor(options.jobs) as pool:
        for verdict in pool.map(
                lambda s: check(s, commands[s], options.program, version),
                sources):
            print(verdict.faults, end="", flush=True)
            failed += bool(verdict.faults)
            remembered += verdict.remembered
            unseen -= verdict.headers
    for file in sorted(unseen):
        print(f"{file}: not checked, since no target compiles or includes it")
    print(f"clang-tidy: {len(sources)} sources, {remembered} of them "
          f"unchanged since they passed, {failed} failed")
    return 1 if failed or unseen else 0


if __name__ == "__main__":
    sys.exit(main())
