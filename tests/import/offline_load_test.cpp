// An offline clock that is told to load a file.
#include <tactus/client.hpp>
#include <tactus/import.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;

TEST_CASE("an offline clock loads a chart's file, or a tempo for audio, and keeps its song if it cannot") {
  const test::Scratch folder;
  const std::string sheet = folder.write("cues.csv", "Time,Cue\n1,early\n31,drop\n");
  Client client = Client::offline();
  const auto answer = [&](Ticket ticket) { return client.reply(ticket).value().text; };
  client.poll(LocalTime{});
  CHECK(answer(client.load(sheet, {.start = at_seconds(30)})).empty());
  CHECK_THAT(answer(client.load(folder.path("none.sm"))), mentions("none.sm"));
  CHECK_THAT(answer(client.load("song.ogg")), mentions("reads no audio"));
  const auto cues = client.poll(LocalTime{}).upcoming_cues(std::chrono::seconds{1});
  REQUIRE(cues.size() == 1);
  CHECK(cues[0].id == "drop");

  CHECK(answer(client.send({"load", {"song.ogg", "bpm=90", "chart=" + sheet}})).empty());
  const Frame& frame = client.poll(LocalTime{});
  CHECK(frame.bpm == Bpm{90});
  CHECK(frame.chart->cues.size() == 2);
}
