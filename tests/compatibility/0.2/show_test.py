"""What users stored with 0.2 opens whole, and its commands still work."""
import json
import shutil
import socket
import unittest
from typing import Any

from osc import Tool
from program import PATIENCE, Pins, enter_own_network, until

QUIET = ("--device", "null", "--port", "0")


class Show(Pins):
    def setUp(self) -> None:
        super().setUp()
        shutil.copy(self.folder / "song.wav", self.folder / "edited.wav")

    def reply(self, verb: str) -> Any:
        return json.loads(self.ctl(verb))

    def test_every_command_and_flag(self) -> None:
        self.server = ""
        self.run_lines("flags.txt")

    def test_every_verb(self) -> None:
        self.start_daemon("play", "--config", "show.toml")
        self.run_lines("verbs.txt", "ctl --server SERVER ")

    def test_no_key_is_passed_over(self) -> None:
        self.assert_every_key_is_read("play")

    def test_the_configuration_and_its_trims(self) -> None:
        desk = self.enterContext(Tool("127.0.0.1", 8000))
        lamps = self.enterContext(socket.socket(type=socket.SOCK_DGRAM))
        lamps.bind(("127.0.0.1", 5568))
        lamps.settimeout(PATIENCE)
        self.start_daemon("play", "--config", "show.toml")
        self.assert_holds(self.reply("setlist")["songs"], [
            {"title": "Opener é", "timecode": "10:00:00:00",
             "then": "crossfade"},
            {"title": "Ballad", "then": "continue"}])
        self.assertIn("Fade away", self.ctl("pads"))
        self.ctl("go")
        desk.expect(["/tactus/track", 1, "Opener é"], ["/cue/12.5", 1.0])
        self.assert_holds(self.status(), {
            "keep_pitch": True, "stems": [{"name": "band"}, {"name": "keys"}],
            "outputs": [{"name": "desk", "latency_ms": 27.5}]})
        self.assert_holds(self.reply("sections")["sections"],
                          [{"name": "Verse", "vamp": True}])

        def frame_with_the_look() -> bytes:
            frame = lamps.recv(1200)
            return frame if frame[145:148] == bytes([40, 12, 3]) else b""

        frame = until(frame_with_the_look)
        self.assertEqual((frame[108], frame[114]), (150, 7))

    def test_the_set_list(self) -> None:
        self.start_daemon("play", "set.m3u8", *QUIET)
        self.assert_holds(self.reply("setlist")["songs"], [
            {"title": "Opener é", "timecode": "10:00:00:00",
             "then": "crossfade"},
            {"title": "Edited", "timecode": "02:30:00:00", "then": "wait"}])
        self.ctl("go")
        self.assert_holds(self.status(), {"bpm": 100.0, "meter": "3/4"})

    def test_an_edited_chart_replaces_its_sheet(self) -> None:
        self.start_daemon("play", "edited.wav", "--chart", "edited.csv",
                          *QUIET)
        self.assert_holds(self.status(), {"bpm": 90.0})
        self.assert_holds(self.reply("sections")["sections"],
                          [{"name": "Chorus", "start": 2.0, "end": 5.0}])

    def test_a_chart_keeps_every_new_field(self) -> None:
        then = self.pinned("edited.json")
        del then["replaces"]
        outcome = self.tactus("chart", "edited.json", "--json")
        self.assertEqual(outcome.stderr, "")
        self.assert_holds(json.loads(outcome.stdout), then)

    def test_a_replay_of_version_2_gets_its_score(self) -> None:
        outcome = self.tactus("judge", "edited.json", "replay.csv", "--json")
        self.assert_holds(json.loads(outcome.stdout), {
            "score": 3000, "max_score": 4000,
            "grades": {"perfect": 3, "miss": 1}})


if __name__ == "__main__":
    enter_own_network()
    unittest.main()
