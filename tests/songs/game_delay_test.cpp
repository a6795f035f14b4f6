// Charts that were timed against a game's own decode of what LAME wrote.
#include "lib/import/reading.hpp"
#include "tests/songs/clicks_and_steps.hpp"
#include "tests/support/process.hpp"

using namespace tactus;
using namespace tactus::test;

namespace {

/// A second with one click, encoded by LAME with `options`.
std::string write_click(const Scratch& folder, const std::string& name, const std::string& options,
                        int rate = 44'100) {
  const std::string source = folder.write_audio(".click.wav", click_at(0.5, rate), rate);
  REQUIRE(
      run({"sh", "-c", "lame --quiet " + options + R"( "$0" "$1")", source, folder.write(name, "")}).status ==
      0);
  return folder.path(name);
}

}  // namespace

TEST_CASE("a step that is on the click in StepMania is on it here") {
  // Where libmad, driven as the game drives it, puts the click: this many samples late.
  const auto [options, rate, late] = GENERATE(table<std::string, int, int>({
      {"-b 128", 44'100, 2257},
      {"-V 2", 44'100, 1105},
      {"-V 2 -t", 44'100, 1105},
      {"-V 2 -p", 44'100, 2257},
      {"-b 64", 22'050, 1681},
      {"-V 2 --pad-id3v2-size 100000", 48'000, 1105},
  }));
  CAPTURE(options);
  const Scratch folder;
  const std::string audio = write_click(folder, "song/a.mp3", options, rate);
  const double in_game = 0.5 + static_cast<double>(late) / rate;
  for (const SongRequest& request : std::vector<SongRequest>{
           {folder.write("song/a.sm", steps_at(in_game, "a.mp3"))},
           {folder.write("song/b.sm", steps_at(in_game, "Old name.ogg"))},
           {audio, folder.write("elsewhere/a.sm", steps_at(in_game, "a.mp3"))},
       }) {
    const Song song = load_song(request, FileAccess({})).song;
    CHECK(first_note(song) == Approx(click_in(song)).margin(1.0 / rate));
  }
}

TEST_CASE("the player and the charts agree on an MP3 that starts with junk") {
  const Scratch folder;
  folder.write("a.mp3", std::string(300, '\0') + importing::read_file(write_click(folder, "a.mp3", "-V 2")));
  const Song song =
      load_song({folder.write("a.sm", steps_at(0.5 + 1105 / 44'100.0, "a.mp3"))}, FileAccess({})).song;
  CHECK(first_note(song) == Approx(click_in(song)).margin(1 / 44'100.0));
}

TEST_CASE("a chart keeps to the audio that it names when another copy of the song plays") {
  const Scratch folder;
  write_click(folder, "a.mp3", "-b 128");
  const SongRequest request{write_click(folder, "copy.mp3", "-V 2"),
                            folder.write("a.sm", steps_at(0.5 + 2257 / 44'100.0, "a.mp3"))};
  const Song song = load_song(request, FileAccess({})).song;
  CHECK(first_note(song) == Approx(click_in(song)).margin(1 / 44'100.0));
}
