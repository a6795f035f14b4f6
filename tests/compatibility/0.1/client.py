"""A client written from the pages protocol.md and chart-wire.md of 0.1.

It reads each field that they name, and ignores what they say to ignore.
"""
import hmac
import random
import socket
import struct
import time
from typing import Any, Callable

import osc
from program import PATIENCE

SECOND = 1_000_000_000


def fnv(data: bytes) -> int:
    value = 0xcbf29ce484222325
    for byte in data:
        value = (value ^ byte) * 0x100000001b3 % 2 ** 64
    return value


def counted(data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + data


def write_argument(value: int | float | str) -> bytes:
    if isinstance(value, str):
        return b"s" + counted(value.encode())
    letter = "i" if isinstance(value, int) else "d"
    return letter.encode() + struct.pack(">" + letter, value)


class Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data

    def take(self, layout: str) -> Any:
        values = struct.unpack_from(">" + layout, self.data)
        self.data = self.data[struct.calcsize(">" + layout):]
        return values if len(values) > 1 else values[0]

    def blob(self) -> bytes:
        return self.take(f"{self.take('I')}s")

    def text(self) -> str:
        return self.blob().decode()

    def each(self, read: Callable[[], Any]) -> list[Any]:
        return [read() for _ in range(self.take("I"))]

    def optional(self, layout: str) -> Any:
        return self.take(layout) if self.take("B") else None

    def argument(self) -> Any:
        letter = self.take("c").decode()
        return self.text() if letter == "s" else self.take(letter)

    def cue(self) -> tuple[int, str, list[Any]]:
        return self.take("q"), self.text(), self.each(self.argument)

    def note(self) -> tuple[int, int, int, int | None]:
        start, lane, kind = self.take("qBB")
        return start, lane, kind % 128, self.take("q") if kind > 127 else None

    def tempo_map(self) -> dict[str, Any]:
        before = self.data
        tempos = self.each(lambda: self.take("qddB"))
        metres = self.each(lambda: self.take("qqdiid"))
        return {"tempos": tempos, "metres": metres,
                "map_hash": fnv(before[:len(before) - len(self.data)])}

    def timeline(self) -> dict[str, Any]:
        names = ("epoch revision state flags since start rate speed "
                 "loop_begin loop_end end previous_run tempo chart divisions")
        fields = self.take("IIBBqqddqqqqQQQ")
        return dict(zip(names.split(), fields)) | self.tempo_map()

    def chart(self) -> dict[str, Any]:
        return {"texts": [self.text() for _ in range(4)],
                "media": self.each(self.text), "has_tempo": self.take("B"),
                **self.tempo_map(), "lanes": self.take("i"),
                "notes": self.each(self.note), "cues": self.each(self.cue),
                "overall_difficulty": self.optional("d"),
                "window_scale": self.optional("d")}

    def divisions(self) -> list[tuple[str, int, int]]:
        return self.each(lambda: (self.text(), *self.take("qq")))


def udp(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    link = socket.socket(family, socket.SOCK_DGRAM)
    link.connect((host, port))
    link.settimeout(0.02)
    return link


class Client:
    def __init__(self, link: socket.socket, key: bytes = b"") -> None:
        self.link, self.key = link, key
        self.token = random.getrandbits(64)
        self.cookie = bytes(8)
        self.boot = self.connection = self.counter = 0
        self.revision = self.next_cue = 0
        self.pings: dict[int, int] = {}
        self.next_ping = 0.0
        # The daemon's clock less ours is at least, and at most, these.
        self.offsets: list[tuple[int, int]] = []
        self.timelines: dict[int, dict[str, Any]] = {}
        self.cues: dict[int, tuple[int, str, list[Any]]] = {}
        self.chunks: dict[int, dict[int, bytes]] = {}
        self.replies: dict[int, dict[int, tuple[int, int, bytes]]] = {}

    def send(self, name: str, body: bytes, *more: bytes) -> None:
        self.link.send(osc.encode("/tactus/" + name, 1, body, *more))

    def holdings(self) -> bytes:
        return struct.pack(">QII", self.boot, self.revision, self.next_cue)

    def ping(self) -> None:
        nonce = random.randrange(1, 2 ** 64)
        self.pings[nonce] = time.monotonic_ns()
        self.send("ping", struct.pack(">QQ8s", self.token, nonce, self.cookie)
                  + self.holdings() + struct.pack(">BII", 0, 1500, 40),
                  bytes(32))

    def acknowledge(self) -> None:
        self.send("ack", struct.pack(">Q", self.token) + self.holdings())

    def on_pong(self, body: Reader) -> None:
        (self.boot, nonce, received, sent, self.cookie, self.connection,
         next_cue, _pace) = body.take("QQqq8sQII")
        self.offsets.append((sent - time.monotonic_ns(),
                             received - self.pings.pop(nonce)))
        if self.connection:
            self.next_cue = max(self.next_cue, next_cue)

    def on_timeline(self, body: Reader) -> None:
        boot, prior = body.take("QI")
        timeline = Reader(body.blob()).timeline()
        if boot != self.boot:
            return
        known = self.timelines.get(timeline["epoch"], timeline)
        if timeline["revision"] >= known["revision"]:
            self.timelines[timeline["epoch"]] = timeline
        if prior <= self.revision:
            self.revision = max(self.revision, timeline["revision"])
        self.acknowledge()

    def on_fire(self, body: Reader) -> None:
        boot, serial = body.take("QI")
        if boot == self.boot and self.next_cue:
            self.cues[serial] = Reader(body.blob()).cue()
            while self.next_cue in self.cues:
                self.next_cue += 1
            self.acknowledge()

    def on_chunk(self, body: Reader) -> None:
        document, _size, number, chunk_hash = body.take("QIIQ")
        chunk = body.blob()
        assert fnv(chunk) == chunk_hash
        self.chunks.setdefault(document, {})[number] = chunk

    def on_reply(self, body: Reader) -> None:
        connection, counter, outcome, part, parts = body.take("QIBBB")
        if connection == self.connection and outcome != 2:
            reply = self.replies.setdefault(counter, {})
            reply[part] = outcome, parts, body.blob()

    def until(self, condition: Callable[[], Any],
              repeat: Callable[[], None] = lambda: None) -> Any:
        """Keeps the lease and reads, until `condition` gives something."""
        limit = time.monotonic() + PATIENCE
        repeat()
        while not (result := condition()):
            assert time.monotonic() < limit, "waited in vain"
            if time.monotonic() > self.next_ping:
                self.next_ping = time.monotonic() + 0.25
                self.ping()
                repeat()
            try:
                datagram = self.link.recv(65536)
            except TimeoutError:
                continue
            assert len(datagram) <= 1200
            address, *arguments = osc.decode(datagram)
            name = address.removeprefix("/tactus/")
            if arguments[:1] == [1] and hasattr(self, "on_" + name):
                getattr(self, "on_" + name)(Reader(arguments[1]))
        return result

    def subscribe(self) -> None:
        self.until(lambda: self.connection and self.timelines)

    def newest(self) -> dict[str, Any]:
        return self.timelines[max(self.timelines)]

    def fetch(self, document: int) -> Reader:
        def whole() -> bytes:
            chunks = self.chunks.get(document, {})
            data = b"".join(chunks[number] for number in sorted(chunks))
            return data if fnv(data) == document else b""

        request = struct.pack(">QQI64I", self.token, document, 64, *range(64))
        return Reader(self.until(whole, lambda: self.send("fetch", request)))

    def command(self, verb: str, *arguments: int | float | str, when: int = 0,
                given: int | None = None) -> tuple[int, str]:
        """The outcome, and its text."""
        self.counter += 1
        command = (bytes([when]) + counted(verb.encode())
                   + struct.pack(">I", len(arguments))
                   + b"".join(map(write_argument, arguments))
                   + (b"" if given is None else struct.pack(">q", given)))
        body = struct.pack(">QQI", self.boot, self.connection, self.counter)
        body += counted(command)
        mac = hmac.digest(self.key, body, "sha256")
        body += mac if self.key else bytes(32)
        reply = self.replies.setdefault(self.counter, {})
        self.until(lambda: 0 in reply and len(reply) == reply[0][1],
                   lambda: self.send("command", body))
        text = b"".join(reply[part][2] for part in sorted(reply))
        return reply[0][0], text.decode()

    def leave(self) -> None:
        self.send("bye", struct.pack(">Q", self.token))
