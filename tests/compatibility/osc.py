"""OSC 1.0 messages of `i`, `f`, `s` and `b`, as lists: address first."""
import socket
import struct
import time
from typing import Any

from program import PATIENCE

Message = list[Any]
LETTERS = {int: "i", float: "f", str: "s", bytes: "b"}


def encode(address: str, *arguments: Any) -> bytes:
    types = "," + "".join(LETTERS[type(value)] for value in arguments)
    data = b""
    for value in (address, types, *arguments):
        if isinstance(value, str):
            data += value.encode() + b"\0"
        elif isinstance(value, bytes):
            data += struct.pack(">i", len(value)) + value
        else:
            data += struct.pack(">" + LETTERS[type(value)], value)
        data += bytes(-len(data) % 4)
    return data


def decode(data: bytes) -> Message:
    def take(letter: str) -> Any:
        nonlocal data
        value: Any
        if letter == "s":
            size = data.index(b"\0") + 1
            value = data[:size - 1].decode()
        elif letter == "b":
            size = 4 + struct.unpack_from(">i", data)[0]
            value = data[4:size]
        else:
            size, value = 4, struct.unpack_from(">" + letter, data)[0]
        data = data[size + -size % 4:]
        return value

    address, types = take("s"), take("s")
    return [address, *map(take, types[1:])]


class Tool(socket.socket):
    """A UDP port that sends and takes plain messages."""

    def __init__(self, host: str = "127.0.0.1", port: int = 0) -> None:
        super().__init__(socket.AF_INET, socket.SOCK_DGRAM)
        self.bind((host, port))
        self.host, self.port = self.getsockname()
        self.settimeout(PATIENCE)

    def tell(self, port: int, *message: Any) -> None:
        self.sendto(encode(*message), (self.host, port))

    def next_at(self, address: str) -> Message:
        limit = time.monotonic() + PATIENCE
        while (message := decode(self.recv(1200)))[0] != address:
            if time.monotonic() > limit:
                raise TimeoutError(f"no {address} came")
        return message

    def expect(self, *messages: Message) -> None:
        """Reads on until each has come, with those very types and values."""
        limit = time.monotonic() + PATIENCE
        missing = {encode(*message): message for message in messages}
        try:
            while missing and time.monotonic() < limit:
                missing.pop(self.recv(1200), None)
        except TimeoutError:
            pass
        if missing:
            raise TimeoutError(f"these never came: {list(missing.values())}")
