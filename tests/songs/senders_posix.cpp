// Who sent a command, and what they may read, by Unix's rules.
#include "daemon/songs/files/load_song.hpp"
#include "lib/platform/udp_socket.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;
using namespace tactus::test;
namespace fs = std::filesystem;

TEST_CASE("another user of this machine reaches only the media folders and what that user may read") {
  const Scratch folder;
  const std::string text = "1\t1\tsecret\n";
  const std::string open = folder.write("open/cues.txt", text);
  const std::string closed = folder.write("closed/cues.txt", text);
  const std::string unreadable = folder.write("open/mine.txt", text);
  const std::string media = fs::path(folder.write("closed/media/cues.txt", text)).parent_path();
  folder.write_audio("closed/song.wav", std::vector<float>(4800), 48'000);
  const std::string leak = folder.write("open/leak.csv", "Sound0,../closed/song.wav\nBPM,120\nseq0:0,01");
  fs::create_symlink(closed, folder.path("open/link.txt"));
  fs::create_symlink(open, folder.path("closed/way out.txt"));
  for (const std::string& path : {folder.path(""), folder.path("open"), open, closed, leak})
    fs::permissions(path, fs::perms{0755});
  for (const std::string& path : {folder.path("closed"), unreadable}) fs::permissions(path, fs::perms{0700});
  const Rights other{Rights::Kind::as_user, GENERATE(std::optional<std::uint32_t>{54'321}, std::nullopt)};
  const auto load = [&](const SongRequest& request) {
    return load_song(request, FileAccess({media}, other)).song;
  };

  CHECK(load({open}).chart->cues.size() == 1);
  CHECK(load({"cues.txt"}).chart->cues.size() == 1);
  for (const std::string& file :
       {closed, unreadable, folder.path("open/link.txt"), folder.path("closed/way out.txt"),
        folder.path("open/../closed/cues.txt"), folder.path("closed/absent.txt")}) {
    CHECK_THROWS_WITH(load({file}), mentions("is not in the daemon's media folders, and is no file that"));
    CHECK_THROWS_WITH(load({":demo", file}), mentions("is no file that"));
  }
  CHECK_THROWS_WITH(load({leak}), mentions("cannot find its audio"));
  // A link that is swapped after the check.
  CHECK_THROWS_WITH(FileAccess({}, other).open_chart(folder.path("open/link.txt")), mentions("may read"));
  CHECK(load_song({closed}, FileAccess({})).song.chart->cues.size() == 1);
}

TEST_CASE("nobody is known for a socket that is connected to another port") {
  const auto elsewhere = platform::UdpSocket::bound_to({proto::Host::v4(127, 0, 0, 1)});
  auto sender = platform::UdpSocket::aimed_at(elsewhere.local());
  REQUIRE(sender.send(proto::Bytes{1}));
  CHECK(rights_of({sender.local()}, elsewhere.local().port ^ 1).kind == Rights::Kind::as_user);
}
