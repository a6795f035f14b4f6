// Who sent a command, and what they may read, by Windows' rules.
#include "lib/platform/address.hpp"
// It needs the types of windows.h.
#include <sddl.h>

#include "daemon/platform/folders.hpp"
#include "daemon/platform/privileges.hpp"
#include "daemon/songs/files/file_names.hpp"
#include "daemon/songs/files/load_song.hpp"
#include "lib/platform/path.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;
using namespace tactus::test;

namespace {

/// As a program of another make has one, on a free port of 127.0.0.1.
struct PlainSocket {
  explicit PlainSocket(int type) {
    platform::start_sockets();
    handle = socket(AF_INET, type, 0);
    REQUIRE(bind(handle, address.get(), address.size) == 0);
    getsockname(handle, address.get(), &address.size);
  }
  PlainSocket(const PlainSocket&) = delete;
  PlainSocket& operator=(const PlainSocket&) = delete;
  ~PlainSocket() { closesocket(handle); }

  SOCKET handle;
  platform::SocketAddress address{{proto::Host::v4(127, 0, 0, 1)}, true};
};

/// `rules` are in the language of security descriptors.
void set_access(const std::string& file, const std::string& rules) {
  PSECURITY_DESCRIPTOR security = nullptr;
  REQUIRE(ConvertStringSecurityDescriptorToSecurityDescriptorA(("D:P" + rules).c_str(), SDDL_REVISION_1,
                                                               &security, nullptr));
  CHECK(SetFileSecurityW(platform::path_from_utf8(file).c_str(), DACL_SECURITY_INFORMATION, security));
  LocalFree(security);
}

}  // namespace

TEST_CASE("nobody is known for a UDP port that another user could have sent from") {
  const PlainSocket tool(SOCK_DGRAM);
  const Rights rights = rights_of({tool.address.endpoint()}, 7440);
  CHECK(rights.kind == Rights::Kind::as_user);
  CHECK(!rights.user);
}

TEST_CASE("the sender on a WebSocket is the owner of its connection to the daemon's port") {
  PlainSocket daemon(SOCK_STREAM);
  const PlainSocket browser(SOCK_STREAM);
  Peer peer{browser.address.endpoint()};
  peer.endpoint.stream = 1;
  const std::uint16_t port = daemon.address.endpoint().port;
  REQUIRE(listen(daemon.handle, 1) == 0);
  CHECK(rights_of(peer, port).kind == Rights::Kind::as_user);
  REQUIRE(connect(browser.handle, daemon.address.get(), daemon.address.size) == 0);
  REQUIRE(send(browser.handle, "x", 1, 0) == 1);
  CHECK(rights_of(peer, port).kind == Rights::Kind::all);
  CHECK(rights_of(peer, port ^ 1).kind == Rights::Kind::as_user);
}

TEST_CASE("another user reaches only the media folders and what every user may read") {
  const Scratch folder;
  const auto cues = [&](const std::string& name, const std::string& rules) {
    const std::string file = folder.write(name, "1\t1\tsecret\n");
    // The administrators stand for an owner, who can always change the rules.
    set_access(file, rules + "(A;;FA;;;BA)");
    return file;
  };
  const FileAccess other({folder.file("media")}, {Rights::Kind::as_user, 1});
  cues("media/cues.txt", "(A;;FR;;;WD)");
  CHECK(load_song({"CUES.TXT"}, other).song.chart->cues.size() == 1);
  CHECK(load_song({cues("open.txt", "(A;;FR;;;WD)")}, other).song.chart->cues.size() == 1);
  for (const std::string& file :
       {cues("mine.txt", ""), cues("denied.txt", "(D;;FR;;;WD)(A;;FR;;;WD)"), folder.path("absent.txt")})
    CHECK_THROWS_WITH(load_song({file}, other), mentions("is no file that you may read"));
}

TEST_CASE("another machine reaches the media folders by any spelling, and no device or stream in them") {
  const Scratch folder;
  const std::string cues = folder.write("media/set/cues.txt", "1\t1\tgo\n");
  folder.write("media/set/cues.txt:more.txt", "1\t1\thidden\n");
  const FileAccess afar({folder.file("MEDIA/")}, {Rights::Kind::none});
  for (const std::string& file : std::vector<std::string>{R"(SET\Cues.txt)", R"(\\?\)" + cues})
    CHECK(load_song({file}, afar).song.chart->cues.size() == 1);
  for (const char* file :
       {"CON", "set/nul.txt", "set/cues.txt:more.txt", R"(\\.\NUL)", R"(\set\cues.txt)", "C:../cues.txt"})
    CHECK_THROWS_WITH(load_song({file}, afar), mentions("is not in the daemon's media folders"));
}

TEST_CASE("a chart calls audio on another drive by its whole path") {
  const Scratch folder;
  CHECK(name_in_chart("Q:\\songs\\a.mp3", folder.file("a.json")) == "Q:/songs/a.mp3");
  CHECK(readable_name(R"(\\nas\music\a.mp3)") == "//nas/music/a.mp3");
}

TEST_CASE("a user's folders follow APPDATA and LOCALAPPDATA") {
  const Scratch folder;
  SetEnvironmentVariableW(L"APPDATA", folder.file("roaming").c_str());
  SetEnvironmentVariableW(L"LOCALAPPDATA", folder.file("local").c_str());
  CHECK(platform::user_settings_folder() == folder.file("roaming/Tactus"));
  CHECK(platform::user_cache_folder() == folder.file("local/Tactus"));
  CHECK(platform::may_create(platform::user_settings_folder() / "trims.toml"));
  folder.write("local", "no folder");
  CHECK_FALSE(platform::may_create(platform::user_cache_folder() / "a"));
  SetEnvironmentVariableW(L"LOCALAPPDATA", L"relative");
  CHECK(platform::user_cache_folder().empty());
}

TEST_CASE("the daemon reads a plain string as a path in UTF-8, whatever it holds") {
  CHECK(std::filesystem::path("aé曲🎵🎵z").native() == L"a\u00e9\u66f2\U0001f3b5\U0001f3b5z");
  CHECK(std::filesystem::path("caf\xe9.s\xff").native() == L"caf\ufffd.s\ufffd");
}
