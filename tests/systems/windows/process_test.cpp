// How the Windows program starts and ends.
#include <csignal>
#include <regex>

#include "tests/e2e/status.hpp"
#include "tests/support/clicks.hpp"
#include "tests/support/osc_peer.hpp"
#include "tests/systems/windows/setup.hpp"

using namespace tactus::test;
namespace fs = std::filesystem;

namespace {

std::string program() { return windows_path((package_folder() / "tactus.exe").string()); }

/// A daemon that is started as Explorer starts it: with no arguments, and a console of its own.
class DoubleClick {
 public:
  DoubleClick() { await_listener("--tcp", "7440"); }
  DoubleClick(const DoubleClick&) = delete;
  DoubleClick& operator=(const DoubleClick&) = delete;

  /// Presses Ctrl-C and gives the exit status. The daemon is no child of this process, so its port names it.
  int end() {
    const std::string holders = output_of({"ss", "-Hlnp", "--udp", "sport = :7440"});
    std::smatch match;
    REQUIRE(std::regex_search(holders, match, std::regex(R"("tactus\.exe",pid=(\d+))")));
    kill(std::stoi(match[1]), SIGINT);
    return explorer_.wait();
  }

 private:
  Process explorer_{{"wine", "start", "/wait", program()}};
};

}  // namespace

TEST_CASE("Ctrl-C ends the daemon with 0, after it has told its tools and let go of its port") {
  OscPeer tool;
  Daemon daemon({"metronome", "--device", "null", "--to", tool.target()});
  tool.await("/tactus/beat");
  daemon.signal(SIGINT);
  CHECK(daemon.wait() == 0);
  CHECK(daemon.errors().empty());
  tool.await_state("stopped");
  CHECK(Daemon({"serve", "--device", "null", "--duration", "0.2", "--port", daemon.port()}).wait() == 0);
}

TEST_CASE("with --exit-with-parent the daemon lives as long as the Windows program that started it") {
  OscPeer tool;
  const Process parent({"wine", "cmd", "/c", "call", program(), "metronome", "--bpm", "300", "--device",
                        "null", "--port", "0", "--exit-with-parent", "--duration", "100", "--to",
                        tool.target()});
  while (tool.await("/tactus/beat").whole(0) < 10) {
  }
  parent.signal(SIGKILL);
  tool.await_state("stopped");
}

TEST_CASE("a double click serves, with a configuration that is kept, and opens the console in the browser") {
  const Scratch folder;
  const fs::path config = windows_folder("APPDATA") / "Tactus/tactus.toml";
  const std::string visit = folder.path("visit");
  output_of({"wine", "reg", "add", R"(HKCR\http\shell\open\command)", "/ve", "/f", "/d",
             R"(C:\windows\system32\cmd.exe /c echo %1 > )" + windows_path(visit)});
  const auto ask = [](const std::string& verb) { return output_of({TACTUS_LINUX_PROGRAM, "ctl", verb}); };
  fs::remove(config);

  DoubleClick first;
  CHECK(eventually([&] { return run({"cat", visit}).output.starts_with("http://127.0.0.1:7440/"); }));
  CHECK(fs::exists(config));
  fs::copy(folder.write_audio("Été.wav", click_track(8000, 1, 120, 0.5), 8000),
           windows_folder("USERPROFILE") / "Music/Tactus", fs::copy_options::overwrite_existing);
  CHECK_THAT(ask("songs"), mentions("Été.wav"));
  CHECK(first.end() == 0);

  fs::copy(folder.write("edited.toml", "[[output]]\nname = 'lamp'\nto = 'osc@127.0.0.1:9'\n"), config,
           fs::copy_options::overwrite_existing);
  DoubleClick second;
  CHECK_THAT(ask("status"), mentions("lamp"));
  CHECK(second.end() == 0);
  fs::remove(config);
}
