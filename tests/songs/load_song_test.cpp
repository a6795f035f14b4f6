#include "daemon/songs/files/load_song.hpp"

#include <nlohmann/json.hpp>

#include "daemon/songs/files/file_names.hpp"
#include "daemon/songs/files/song_list.hpp"
#include "lib/platform/udp_socket.hpp"
#include "lib/text/file_url.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;
using namespace tactus::test;

namespace {

Song load(const SongRequest& request, const std::string& media = "", Rights rights = {}) {
  std::vector<std::filesystem::path> folders;
  if (!media.empty()) folders.emplace_back(media);
  return load_song(request, FileAccess(folders, rights)).song;
}

}  // namespace

TEST_CASE("another machine reaches only the media folders, by links, dots and charts too") {
  const Scratch folder;
  const std::vector<float> quiet(4800);
  const std::string secret = folder.write_audio("media-private/secret.wav", quiet, 48'000);
  const std::string song = folder.write_audio("media/set/song.wav", quiet, 48'000);
  const std::string media = folder.path("media");
  if (!folder.link("media/door", folder.path("media-private"))) warn_of_no_links();
  if (!folder.link("media/link.wav", secret)) warn_of_no_links();
  folder.write("media/leak.csv", "Sound0,../media-private/secret.wav\nBPM,120\nseq0:0,01");
  const Rights afar{Rights::Kind::none};
  const auto request = [](const std::string& file) { return SongRequest{.file = file, .bpm = Bpm{100}}; };

  CHECK(load(request("set/song.wav"), media, afar).sound);
  CHECK(load(request(song), media, afar).sound);
  CHECK(load({.file = secret, .bpm = Bpm{100}}, media).sound);
  for (const std::string& file :
       std::vector<std::string>{secret, "../media-private/secret.wav", "link.wav", "door/secret.wav",
                                "absent.wav", "/dev/zero", "\xff.wav"}) {
    CHECK_THROWS_WITH(load(request(file), media, afar), mentions("is not in the daemon's media folders"));
  }
  CHECK_THROWS_WITH(load(request("leak.csv"), media, afar), mentions("cannot find its audio"));
  SongRequest with_chart = request("set/song.wav");
  with_chart.chart = folder.write("outside.csv", "BPM,120\nseq0:0,01");
  CHECK_THROWS_WITH(load(with_chart, media, afar), mentions("is not in the daemon's media folders"));
  CHECK_THROWS_WITH(load(request(song), "", afar), mentions("no media folders"));
}

TEST_CASE("the sender of a command is the owner of its socket, and nobody once that has closed") {
  const auto daemon = platform::UdpSocket::bound_to({proto::Host::v4(127, 0, 0, 1)});
  const std::uint16_t port = daemon.local().port;
  std::optional sender = platform::UdpSocket::aimed_at(daemon.local());
  REQUIRE(sender->send(proto::Bytes{1}));
  const Peer peer{{daemon.local().host, sender->local().port}};
  CHECK(rights_of(peer, port).kind == Rights::Kind::all);
  sender.reset();
  CHECK(rights_of(peer, port).kind == Rights::Kind::as_user);
  CHECK(!rights_of(peer, port).user);
  CHECK(rights_of({{proto::Host::v4(192, 0, 2, 1), peer.endpoint.port}}, port).kind == Rights::Kind::none);
}

TEST_CASE("a stated tempo moves cues that stand on bars, and leaves notes that stand on seconds") {
  const Scratch folder;
  const Song script = load({.file = folder.write("a.csv", "BPM,140\nseq1:0,00 01 02"),
                            .bpm = Bpm{90},
                            .first_beat = at_seconds(0.5)});
  CHECK(script.chart->cues.at(0).time == script.tempo->position_at(BarPosition{1, {1, 3}}));
  CHECK(to_seconds(script.chart->cues.at(1).time) == Approx(0.5 + (4 + 8.0 / 3) / 1.5));
  const Song taps = load({.file = folder.write("a.json", R"({"notes": [{"track": 0, "targetTime": 700}]})"),
                          .bpm = Bpm{90},
                          .meter = Meter{3, 4}});
  CHECK(taps.chart->notes.at(0).time == at_seconds(0.7));
  CHECK(to_seconds(*taps.end) == Approx(2.7));
}

TEST_CASE("a chart that goes on long after its audio is played whole, with a warning") {
  const Scratch folder;
  const std::string audio = folder.write_audio("song.wav", std::vector<float>(4800), 48'000);
  const auto with_cue_at = [&](const std::string& time) {
    const std::string labels = folder.write("cues.txt", time + "\t" + time + "\tblackout\n");
    return load_song({.file = audio, .chart = labels, .bpm = Bpm{120}}, FileAccess({}));
  };
  CHECK(with_cue_at("2.2").song.end == at_seconds(2.2));
  CHECK(with_cue_at("2.2").song.chart->length == from_seconds(0.1));
  CHECK(with_cue_at("2.2").warnings.empty());
  CHECK_THAT(with_cue_at("3605").warnings.at(0), mentions("until 3605.0 s, but its audio ends at 0.1 s"));
}

TEST_CASE("a song loads by the name that it is listed under, whatever that holds and however deep it is") {
  const Scratch folder;
  const std::string name = GENERATE(as<std::string>{}, "Песни/새벽 🎵.wav", "listed by its URL \x7f.wav",
                                    std::string(200, 'a') + "/" + std::string(200, 'b') + ".wav");
  folder.write_audio(name, std::vector<float>(4800), 48'000);
  const std::string list =
      report_songs(SongIndex().list(std::vector{folder.file()}, true, std::chrono::minutes{1}), "wav");
  const std::string file =
      path_of_url(nlohmann::json::parse(list).at("songs").at(0).at("file").get<std::string>());
  CHECK(load({.file = file, .bpm = Bpm{100}}, folder.path(), {Rights::Kind::none}).sound);
  CHECK(version_of(file));
}

TEST_CASE("a sheet that lies unused beside a song is mentioned") {
  const Scratch folder;
  SongRequest request{.file = folder.write_audio("a.wav", std::vector<float>(48'000), 48'000),
                      .bpm = Bpm{120}};
  CHECK(load_song(request, FileAccess({}, {})).warnings.empty());
  const std::string sheet = folder.write("a.csv", "Time,Cue\n0.5,flash\n");
  CHECK_THAT(load_song(request, FileAccess({}, {})).warnings.at(0), mentions("a.csv: not used"));
  request.chart = sheet;
  CHECK(load_song(request, FileAccess({}, {})).warnings.empty());
}

TEST_CASE("a chart calls its audio by the way from its own folder, with forward slashes") {
  const Scratch folder;
  folder.write("songs/a.mp3", "");
  CHECK(name_in_chart(folder.file("songs/a.mp3"), folder.file("songs/a.json")) == "a.mp3");
  CHECK(name_in_chart(folder.file("songs/a.mp3"), folder.file("charts/new/a.json")) == "../../songs/a.mp3");
}
