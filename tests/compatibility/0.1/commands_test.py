"""The command line of 0.1, and the JSON that scripts read from it."""
import json
import unittest

from program import Pins


class Commands(Pins):
    def setUp(self) -> None:
        super().setUp()
        self.start_daemon("metronome", "--device", "null", "--port", "0",
                          "--to", "osc@127.0.0.1:9")

    def test_every_command_and_flag(self) -> None:
        self.run_lines("flags.txt")

    def test_every_verb(self) -> None:
        self.run_lines("verbs.txt", "ctl --server SERVER ")

    def test_a_replay_gets_its_score(self) -> None:
        outcome = self.tactus("judge", "chart.json", "replay.csv", "--rules",
                              "./rules.json", "--json")
        self.assert_holds(json.loads(outcome.stdout),
                          self.pinned("score.json"))

    def test_replies(self) -> None:
        then = self.pinned("replies.json")
        for verb in ("status", "songs", "clients"):
            self.assert_holds(json.loads(self.ctl(verb)), then[verb])
        self.ctl("source", "listen")
        self.assert_holds(self.status(), then["status while listening"])

    def test_events(self) -> None:
        self.start_daemon("play", "chart.json", "--device", "null", "--port",
                          "0", "--paused", "--division", "third=4/3")
        watch = self.start("watch", "--server", self.server, "--json",
                           "--verbose")
        watch.await_line("paused")
        self.ctl("seek", "-0.5")
        self.ctl("play")
        for event in self.pinned("replies.json")["events"]:
            line = watch.await_line(f'"type":"{event["type"]}"')
            self.assert_holds(json.loads(line), event)


if __name__ == "__main__":
    unittest.main()
