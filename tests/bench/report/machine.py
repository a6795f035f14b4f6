"""Prints the first line of a benchmark's results: what ran, when and where.

Usage: machine.py BUILD_FOLDER STARTED NAME [ARGUMENT...]
"""
import json
import os
import platform
import re
import sys
import time
from pathlib import Path


def find(pattern: str, text: str) -> str:
    match = re.search(pattern, text, re.MULTILINE)
    return match[1] if match else "unknown"


def hardware() -> str:
    processors = Path("/proc/cpuinfo").read_text()
    kind = "virtual machine" if " hypervisor" in processors else "machine"
    model = find(r"^model name\s*: (.+)", processors)
    model = " ".join(re.sub(r"\((R|TM)\)", "", model).split())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return (f"a {kind} with {len(os.sched_getaffinity(0))} cores ({model}) "
            f"and {memory / 2**30:.0f} GiB")


def software(build: Path) -> str:
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    settings = "".join(
        path.read_text()
        for path in build.glob("CMakeFiles/*/CMakeCXXCompiler.cmake"))
    compiler = find(r'CXX_COMPILER_ID "(.+)"', settings).replace("GNU", "g++")
    version = find(r'CXX_COMPILER_VERSION "(.+)"', settings)
    kind = find(r"^CMAKE_BUILD_TYPE:\w+=(.+)",
                (build / "CMakeCache.txt").read_text())
    return f"{system}, in a {kind} build by {compiler} {version}"


def busy_percent() -> float:
    """How much of all cores other programs take, over a second."""
    def ticks() -> tuple[int, int]:
        counts = [int(n) for n in Path("/proc/stat").read_text().split()[1:9]]
        return counts[3] + counts[4], sum(counts)

    idle, total = ticks()
    time.sleep(1)
    later_idle, later_total = ticks()
    return 100 - 100 * (later_idle - idle) / max(1, later_total - total)


if __name__ == "__main__":
    print(json.dumps({
        "name": "start",
        "started": sys.argv[2],
        "command": " ".join(["tests/bench/run", *sys.argv[3:]]),
        "machine": f"{hardware()}, on {software(Path(sys.argv[1]))}",
        "busy_percent": busy_percent(),
    }))
