"""The built program, which TACTUS_PROGRAM names, run as a user runs it."""
import json
import math
import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
import threading
import time
import unittest
import wave
from pathlib import Path
from typing import Any, Callable, TypeVar

PROGRAM = os.environ["TACTUS_PROGRAM"]
# Longer than anything takes on a busy machine. Only a failure waits so long.
PATIENCE = 60
SKIPPED = 77
Result = TypeVar("Result")


def until(condition: Callable[[], Result | None]) -> Result:
    limit = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > limit:
            raise TimeoutError("waited in vain")
        time.sleep(0.005)
    return result


def enter_own_network(*addresses: str) -> None:
    """Starts this script again where only loopback and `addresses` exist."""
    unshare = ["unshare", "--map-root-user", "--net"]
    if "TACTUS_IN_OWN_NETWORK" not in os.environ:
        if subprocess.run([*unshare, "true"]).returncode != 0:
            sys.exit(1 if os.environ.get("CI") == "true" else SKIPPED)
        os.environ["TACTUS_IN_OWN_NETWORK"] = "1"
        os.execvp("unshare", [*unshare, sys.executable, "-B", *sys.argv])
    os.environ["PATH"] += ":/usr/sbin"
    subprocess.check_call(["ip", "link", "set", "lo", "up"])
    for address in addresses:
        subprocess.check_call(["ip", "address", "add", address, "dev", "lo"])


def write_song(path: Path) -> None:
    """Ten seconds of a drum at 120 BPM, in stereo."""
    rate = 44_100
    beat = b"".join(struct.pack("<h", round(
        20_000 * math.exp(-frame / 1500) * math.sin(frame ** 0.7))) * 2
        for frame in range(rate // 2))
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, rate, 0, "NONE", ""))
        file.writeframes(beat * 20)


class Running:
    """A `tactus` that goes on, and what it has printed."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process
        self.lines: list[str] = []
        self.reader = threading.Thread(target=self.read)
        self.reader.start()

    def read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as output:
            for line in output:
                self.lines.append(line)

    def await_line(self, text: str) -> str:
        """Reads on to the first line that holds `text`."""
        while True:
            until(lambda: self.lines or not self.reader.is_alive())
            if not self.lines:
                raise EOFError(f"it ended with no line of {text}")
            if text in (line := self.lines.pop(0)):
                return line

    def stop(self) -> int:
        self.process.terminate()
        self.reader.join(PATIENCE)
        self.process.kill()
        return self.process.wait()


class Pins(unittest.TestCase):
    """Each test works in a copy of its release's folder, with a song.wav."""

    maxDiff = None

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        shutil.copytree(Path(sys.argv[0]).parent, self.folder,
                        dirs_exist_ok=True)
        write_song(self.folder / "song.wav")
        (self.folder / "empty.toml").touch()
        self.environment = os.environ | {
            f"XDG_{kind}_HOME": str(self.folder)
            for kind in ("CACHE", "CONFIG")}

    def tactus(self, *words: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [PROGRAM, *words], cwd=self.folder, env=self.environment,
            text=True, capture_output=True, timeout=PATIENCE)

    def start(self, *words: str) -> Running:
        running = Running(subprocess.Popen(
            [PROGRAM, *words], cwd=self.folder, env=self.environment,
            text=True, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE))
        self.addCleanup(running.stop)
        return running

    def start_daemon(self, *words: str) -> None:
        """Sets `server` and `port` to where it listens."""
        # No test multicasts on the machine's own networks.
        quiet = ["--no-announce"] if "--bind" in words else []
        daemon = self.start(*words, *quiet, "--exit-with-parent")
        # It exits otherwise after a sanitizer's report.
        self.addCleanup(lambda: self.assertEqual(daemon.stop(), 0))
        line = daemon.await_line("listening on")
        self.server = re.findall(r"listening on (\S+)", line)[0]
        self.port = int(self.server.rpartition(":")[2])

    def ctl(self, *words: str) -> str:
        outcome = self.tactus("ctl", "--server", self.server, *words)
        self.assertEqual(outcome.returncode, 0, outcome.stderr)
        return outcome.stdout

    def status(self) -> Any:
        return json.loads(self.ctl("status"))

    def assert_holds(self, now: Any, then: Any, name: str = "") -> None:
        """Fields may be added, and none taken away. "*" is any value."""
        if isinstance(then, dict):
            for key in then:
                self.assertIn(key, now, name)
                self.assert_holds(now[key], then[key], f"{name}/{key}")
        elif isinstance(then, list):
            self.assertGreaterEqual(len(now), len(then), name)
            for index, item in enumerate(then):
                self.assert_holds(now[index], item, f"{name}/{index}")
        elif isinstance(then, float):
            self.assertAlmostEqual(now, then, places=6, msg=name)
        elif then != "*":
            self.assertEqual(now, then, name)

    def pinned(self, name: str) -> Any:
        return json.loads((self.folder / name).read_text())

    def run_lines(self, name: str, before: str = "") -> None:
        text = (self.folder / name).read_text().replace("\n ", " ")
        lines = re.findall(r"^(!?)([^#\n].*)=> *(.*)", text, re.MULTILINE)
        self.assertTrue(lines)
        for fails, words, wanted in lines:
            with self.subTest(words):
                words = (before + words).replace("SERVER", self.server)
                outcome = self.tactus(
                    *words.replace("./", f"{self.folder}/").split())
                self.assertEqual(outcome.returncode, 1 if fails else 0,
                                 outcome.stderr)
                self.assertIn(
                    wanted, outcome.stderr if fails else outcome.stdout)

    def assert_every_key_is_read(self, *command: str) -> None:
        """Each is still read, since a value of no use to it is refused."""
        text = (self.folder / "show.toml").read_text()
        keys = list(re.finditer(r"^(\w+) = .*[^[\n]$", text, re.MULTILINE))
        self.assertGreater(len(keys), 50)
        self.assertEqual(
            self.tactus(*command, "--config", "show.toml", "--duration",
                        "0").returncode, 0)
        for key in keys:
            with self.subTest(key[0]):
                (self.folder / "bad.toml").write_text(
                    f"{text[:key.start()]}{key[1]} = 1979-05-27"
                    f"{text[key.end():]}")
                self.assertIn("bad.toml", self.refusal("bad.toml", *command))

    def refusal(self, file: str, *command: str) -> str:
        outcome = self.tactus(*command, "--config", file, "--duration", "0")
        self.assertEqual(outcome.returncode, 1)
        return outcome.stderr
