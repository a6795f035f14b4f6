"""A client of 0.1's protocol follows and commands today's daemon."""
import json
import time
import unittest

from client import SECOND, Client, udp
from program import Pins, enter_own_network

# To the daemon, any address but loopback is another machine.
ELSEWHERE = "192.0.2.7"
KEY = b"a pinned shared key"
MS = SECOND // 1000
DONE, FAILED = 0, 1
ON_A_BEAT, ON_A_BAR = 1, 2
STOPPED, PAUSED, PLAYING = 0, 1, 2
JUMPS, LOOPS, ENDS = 1, 2, 4


class Protocol(Pins):
    def setUp(self) -> None:
        super().setUp()
        self.start_daemon(
            "play", "chart.json", "--device", "null", "--paused", "--port",
            "0", "--bind", "0.0.0.0", "--key-file", "show.key",
            "--division", "third=4/3")
        self.server = f"127.0.0.1:{self.port}"
        self.client = self.subscribe("127.0.0.1")

    def subscribe(self, host: str, key: bytes = b"") -> Client:
        client = Client(self.enterContext(udp(host, self.port)), key)
        client.subscribe()
        return client

    def obey(self, verb: str, *arguments: float | str, when: int = 0) -> dict:
        """The timeline that the command brings."""
        before = self.client.newest()["epoch"]
        outcome, text = self.client.command(verb, *arguments, when=when)
        self.assertEqual(outcome, DONE, text)
        self.client.until(lambda: self.client.newest()["epoch"] > before)
        return self.client.newest()

    def test_the_clock(self) -> None:
        self.client.until(lambda: len(self.client.offsets) >= 3)
        least, most = zip(*self.client.offsets)
        self.assertLessEqual(max(least), min(most))

    def test_the_documents(self) -> None:
        timeline = self.client.newest()
        self.assertEqual(self.client.fetch(timeline["divisions"]).divisions(),
                         [("third", 4, 3)])
        chart = self.client.fetch(timeline["chart"]).chart()
        self.assertEqual(len(self.client.chunks[timeline["chart"]]), 2)
        self.assertEqual(chart["map_hash"], timeline["tempo"])
        self.assertEqual(chart["map_hash"], timeline["map_hash"])
        self.assertEqual(chart["texts"][:3],
                         ["Every field é", "Tactus", "Pinned"])
        self.assertTrue(chart["texts"][3].endswith("song.wav"))
        self.assert_holds(chart, {
            "media": ["film.mp4"], "has_tempo": 1, "lanes": 5,
            "overall_difficulty": 8.0, "window_scale": 0.5})
        self.assertEqual(chart["tempos"], [
            (250 * MS, 0, 120, 0), (1250 * MS, 2, 120, 1),
            (1500 * MS, 2, 120, 0), (2500 * MS, 4, 240, 0),
            (3000 * MS, 6, 240, 2), (3125 * MS, 6, 240, 0),
            (3375 * MS, 7, 240, 3), (3375 * MS, 8, 240, 0)])
        self.assertEqual(chart["metres"], [
            (0, 0, 0, 4, 4, 4), (1, 4, 4, 3, 4, 3), (2, 7, 7, 6, 8, 2),
            (3, 11, 9, 4, 4, 4)])
        self.assertEqual(chart["notes"], [
            (250 * MS, 0, 0, None), (750 * MS, 1, 1, 1500 * MS),
            (1250 * MS, 3, 3, None), (2000 * MS, 2, 2, 2500 * MS),
            (2750 * MS, 0, 0, None), (3125 * MS, 1, 3, None),
            (3625 * MS, 3, 0, None)])
        self.assertEqual(chart["cues"][0],
                         (750 * MS, "flash", [3, 0.5, "red"]))
        self.assertEqual(chart["cues"][1][:2], (3625 * MS, "text"))

    def test_commands_and_their_timelines(self) -> None:
        self.assertEqual(self.client.newest()["state"], PAUSED)
        sought = self.obey("seek", 0.5)
        self.assert_holds(sought, {"state": PAUSED, "start": 500 * MS,
                                   "rate": 0.0, "end": 10 * SECOND})
        self.assertEqual(sought["flags"] & (JUMPS | LOOPS | ENDS),
                         JUMPS | ENDS)
        looped = self.obey("loop", 0.25, 2.5)
        self.assertTrue(looped["flags"] & LOOPS)
        self.assert_holds(looped, {"loop_begin": 250 * MS,
                                   "loop_end": 2500 * MS})
        self.obey("speed", 2)
        playing = self.obey("play")
        self.assert_holds(playing, {"state": PLAYING, "speed": 2.0,
                                    "start": 500 * MS})
        self.assertAlmostEqual(playing["rate"], 2, delta=0.01)

        paused = self.obey("pause", when=ON_A_BEAT)
        self.assertIn(paused["start"] / MS, (250, 750, 1250, 2000, 2500))
        run = (paused["since"] - playing["since"]) * playing["rate"]
        self.assertAlmostEqual(paused["previous_run"], run, delta=100 * MS)
        self.obey("play")
        self.assertIn(self.obey("pause", when=ON_A_BAR)["start"] / MS,
                      (250, 2500))
        self.assertEqual(self.obey("stop")["state"], STOPPED)

    def test_replies(self) -> None:
        outcome, cause = self.client.command("dance")
        self.assertEqual(outcome, FAILED)
        self.assertIn("dance", cause)
        for _ in range(12):
            self.subscribe("127.0.0.1")
        outcome, text = self.client.command("clients")
        self.assertGreater(len(self.client.replies[self.client.counter]), 1)
        self.assertEqual((outcome, json.loads(text)["total"]), (DONE, 13))

    def test_a_tap_counts_from_when_it_was_given(self) -> None:
        self.obey("source", "metronome")
        now = time.monotonic_ns() + self.client.offsets[-1][0]
        for given in (now - 400 * MS, now):
            self.assertEqual(self.client.command("tap", given=given)[0], DONE)
        self.client.until(
            lambda: abs(self.client.newest()["tempos"][-1][2] - 150) < 0.01)

    def test_live_cues(self) -> None:
        for number in (1, 2):
            self.client.command("cue", "live", -number, 0.5, "text")
        self.client.until(lambda: self.client.next_cue == 3)
        self.assertEqual(
            {serial: cue[1:] for serial, cue in self.client.cues.items()},
            {1: ("live", [-1, 0.5, "text"]), 2: ("live", [-2, 0.5, "text"])})

    def test_another_machine_needs_a_cookie_and_the_key(self) -> None:
        stranger = Client(self.enterContext(udp(ELSEWHERE, self.port)))
        stranger.until(lambda: stranger.boot)
        self.assertEqual(stranger.connection, 0)
        stranger.subscribe()
        self.assertEqual(stranger.command("play")[0], FAILED)
        self.assertEqual(self.subscribe(ELSEWHERE, KEY).command("play")[0],
                         DONE)

    def test_leaving(self) -> None:
        def count() -> int:
            return json.loads(self.client.command("status")[1])["clients"]

        other = self.subscribe("127.0.0.1")
        self.assertEqual(count(), 2)
        other.leave()
        self.assertEqual(count(), 1)


if __name__ == "__main__":
    enter_own_network(ELSEWHERE)
    unittest.main()
