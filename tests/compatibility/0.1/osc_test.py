"""A tool that follows 0.1's page osc.md gets what that promises."""
import unittest

from osc import Tool
from program import Pins, enter_own_network

ELSEWHERE = "192.0.2.7"


class PlainMessages(Pins):
    def setUp(self) -> None:
        super().setUp()
        self.tool = self.enterContext(Tool())

    def tell(self, address: str, *arguments: object) -> None:
        self.tool.tell(self.port, "/tactus/" + address, *arguments)

    def start_song(self) -> None:
        self.start_daemon(
            "play", "chart.json", "--device", "null", "--paused", "--port",
            "0", "--bind", "0.0.0.0", "--speed", "2",
            "--division", "third=4/3")
        self.server = f"127.0.0.1:{self.port}"

    def test_a_song(self) -> None:
        self.start_song()
        self.tell("subscribe", self.tool.port, "all jump,levels onset")
        self.tool.expect(["/tactus/state", "paused"])
        # A tick that a stall loses comes again in the next pass.
        self.tell("ctl/loop", 0.0, 3.0)
        self.tell("ctl/play")
        self.tool.expect(
            ["/tactus/done", "play", ""], ["/tactus/state", "playing"],
            ["/tactus/media", "film.mp4"], ["/tactus/beat", 0, 0, 0, 240.0],
            ["/tactus/bar", 0], ["/tactus/division", "third", 0],
            ["/tactus/cue", "flash", 0, 3, 0.5, "red"],
            ["/tactus/beat", 5, 1, 1, 480.0])
        self.tell("ctl/cue/beat", "strobe", 2)
        self.tool.expect(["/tactus/cue", "strobe", -1, 2])
        self.tell("ctl/seek/bar", 9.0)
        self.tool.expect(["/tactus/jump", 9.0], ["/tactus/end"],
                         ["/tactus/state", "stopped"])
        self.tell("ctl/dance")
        _, verb, cause = self.tool.next_at("/tactus/failed")
        self.assertEqual(verb, "dance")
        self.assertIn("dance", cause)

    def test_listening(self) -> None:
        self.start_daemon("listen", "--input", "song.wav", "--device", "null",
                          "--port", "0")
        self.tell("subscribe", 0, "levels onset")
        for address, count in (("/tactus/levels", 4), ("/tactus/onset", 1)):
            values = self.tool.next_at(address)[1:]
            self.assertEqual([type(each) for each in values], [float] * count)

    def test_messages_ahead_of_time_and_leaving(self) -> None:
        self.start_daemon("metronome", "--bpm", "960", "--device", "null",
                          "--port", "0")
        self.tell("subscribe", self.tool.port, "bar", 30.0)
        _, bar, until_due = self.tool.next_at("/tactus/bar")
        self.assertEqual((type(bar), type(until_due)), (int, float))
        self.assertLessEqual(until_due, 30.001)
        self.assertEqual(self.status()["plain_subscribers"], 1)
        self.tell("unsubscribe", self.tool.port)
        self.assertEqual(self.status()["plain_subscribers"], 0)

    def test_another_machine_subscribes_with_a_cookie(self) -> None:
        self.start_song()
        self.tool = self.enterContext(Tool(ELSEWHERE))
        self.tell("subscribe", self.tool.port, "all", 0, "-")
        _, cookie = self.tool.next_at("/tactus/cookie")
        self.tell("subscribe", self.tool.port, "all", 0, cookie)
        self.tool.expect(["/tactus/state", "paused"])
        self.tell("unsubscribe", self.tool.port, cookie)
        self.assertEqual(self.status()["plain_subscribers"], 0)


if __name__ == "__main__":
    enter_own_network(ELSEWHERE)
    unittest.main()
