"""A configuration of 0.1 with every key, and its trims, open whole."""
import socket
import unittest

from client import Client, udp
from osc import Tool
from program import Pins, enter_own_network

DESK = "192.0.2.20"
STRANGER = "198.51.100.1"
START = ("--config", "show.toml")


class Configuration(Pins):
    def test_the_song_the_transport_and_the_outputs(self) -> None:
        self.start_daemon("play", *START)
        self.assertEqual(self.server, "[::1]:7441")
        status = self.status()
        self.assert_holds(status, {
            "state": "paused", "title": "Every field é", "meter": "7/8",
            "bpm": 93.5 * 0.75, "speed": 0.75, "volume": 0.5, "click": True,
            "loop": [0.0, 10.0],
            "outputs": [{"name": "desk", "latency_ms": 27.5, "muted": False},
                        {"name": "artnet", "muted": True},
                        {"name": "osc", "muted": True}]})
        self.assertGreaterEqual(status["lead_ms"], 80)
        self.assertIn("song.wav", self.ctl("songs"))
        with self.assertRaises(ConnectionRefusedError):
            socket.create_connection(("::1", self.port))

        client = Client(self.enterContext(udp("::1", self.port)))
        client.subscribe()
        timeline = client.newest()
        self.assertEqual(timeline["tempos"][0][:3], (125_000_000, 0, 93.5))
        self.assertCountEqual(client.fetch(timeline["divisions"]).divisions(),
                              [("half", 2, 1), ("triplet", 1, 3)])

    def test_the_metronome(self) -> None:
        self.start_daemon("metronome", *START)
        self.assert_holds(self.status(), {"bpm": 96.0, "meter": "3/4"})

    def test_who_may_control(self) -> None:
        self.start_daemon("metronome", *START, "--bind", "0.0.0.0")
        for host, key, outcome in ((DESK, b"", 0), (STRANGER, b"", 1),
                                   (STRANGER, b"a pinned shared key", 0)):
            client = Client(self.enterContext(udp(host, self.port)), key)
            client.subscribe()
            self.assertEqual(client.command("play")[0], outcome, host)

    def test_the_messages_of_the_desk(self) -> None:
        desk = self.enterContext(Tool(DESK, 8000))
        self.start_daemon("play", *START)
        self.ctl("load", str(self.folder / "chart.json"))
        for command in ("speed 1", "seek 0", "loop 0 1.5", "play"):
            self.ctl(*command.split())
        desk.expect(["/levels", 0.0, 0.0, 0.0, 0.0, 0, 0, 0],
                    ["/playing/0/0/0/0", 0.25, 0.0, 0.0, 0.0, 0.0, 1.0],
                    ["/go/flash", 1, 2.5, "At 120.0 flash", 3, 0.5, "red",
                     100], ["/go/flash", 0])

    def test_no_key_is_passed_over(self) -> None:
        self.assert_every_key_is_read("metronome")

    def test_a_later_version_is_named(self) -> None:
        later = "version = 99\n[a_new_section]\nkey = 1\n"
        (self.folder / "later.toml").write_text(later)
        self.assertIn("version 99", self.refusal("later.toml", "metronome"))
        (self.folder / "show.trims.toml").write_text(later)
        outcome = self.tactus("metronome", *START, "--duration", "0")
        self.assertIn("version 99", outcome.stderr)


if __name__ == "__main__":
    enter_own_network(DESK, STRANGER)
    unittest.main()
