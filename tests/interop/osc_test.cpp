// Pure Data and liblo, each of which prints a line for each message that it can read.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "tests/interop/setup.hpp"
#include "tests/support/osc_peer.hpp"
#include "tests/support/takes.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;
using proto::OscMessage;

namespace {

constexpr std::string_view patch = R"(#N canvas 0 0 300 200 12;
#X obj 10 10 netreceive -u -b 9201;
#X obj 10 40 oscparse;
#X obj 10 70 list prepend heard;
#X obj 10 100 list trim;
#X obj 10 130 print -n;
#X connect 0 0 1 0;
#X connect 1 0 2 0;
#X connect 2 0 3 0;
#X connect 3 0 4 0;
)";

class PureData {
 public:
  static constexpr std::uint16_t port = 9201;

  PureData() { await_listener("--udp", std::to_string(port)); }

  /// Without the backslashes that it puts before spaces and the like.
  std::string next_line() {
    std::string line = program_.await_line("heard ");
    std::erase(line, '\\');
    return line;
  }

  static std::string line_for(const OscMessage& message) {
    std::string line = "heard";
    for (const char letter : message.address) line += letter == '/' ? ' ' : letter;
    for (std::size_t index = 0; index < message.arguments.size(); ++index) {
      if (const auto* whole = message.get<std::int32_t>(index)) line += fmt::format(" {}", *whole);
      if (const auto* real = message.get<float>(index)) line += fmt::format(" {:g}", *real);
      if (const auto* text = message.get<std::string>(index)) line += " " + *text;
    }
    return line;
  }

 private:
  Scratch folder_;
  Process program_{{"sh", "-c", R"(exec pd -nogui -nosound -nomidi -noprefs -nrt -stderr "$0" 2>&1)",
                    folder_.write("print.pd", patch)}};
};

class Liblo {
 public:
  static constexpr std::uint16_t port = 9202;

  Liblo() { await_listener("--udp", std::to_string(port)); }

  /// Without the time that it starts with.
  std::string next_line() {
    const std::string line = program_.await_line(" /");
    const std::size_t first = line.find('/');
    return line.substr(first, line.find_last_not_of(' ') + 1 - first);
  }

  static std::string line_for(const OscMessage& message) {
    std::string types;
    std::string values;
    for (std::size_t index = 0; index < message.arguments.size(); ++index) {
      types += std::string_view("ifsb").at(message.arguments[index].index());
      if (const auto* whole = message.get<std::int32_t>(index)) values += fmt::format(" {}", *whole);
      if (const auto* real = message.get<float>(index)) values += fmt::format(" {:f}", *real);
      if (const auto* text = message.get<std::string>(index)) values += " \"" + *text + "\"";
    }
    return types.empty() ? message.address : message.address + " " + types + values;
  }

 private:
  Process program_{{"oscdump", "-L", std::to_string(port)}};
};

std::string address_of(std::uint16_t port) { return "@127.0.0.1:" + std::to_string(port); }

/// The first few datagrams to each address, from a short song sent through a preset.
std::vector<proto::Bytes> sample_of(const std::string& preset) {
  const Scratch folder;
  OscPeer witness;
  auto tool = platform::UdpSocket::bound_to({proto::Host::v4(127, 0, 0, 1)});
  Daemon daemon(paused_song(folder, 5, 480, 20ms,
                            {"--to", preset + address_of(tool.local().port), "--to", witness.target()}));
  command(daemon, {"play"});
  command(daemon, {"cue", "1"});
  witness.await("/tactus/end");
  daemon.stop();

  std::vector<proto::Bytes> sample;
  for (std::map<std::string, int> seen; const auto datagram = tool.receive();) {
    if (++seen[proto::decode(datagram->bytes).value().address] <= 3)
      sample.emplace_back(datagram->bytes.begin(), datagram->bytes.end());
  }
  return sample;
}

template <class Tool>
void check_reading(Tool& tool, const proto::Bytes& datagram) {
  platform::UdpSocket::aimed_at({proto::Host::v4(127, 0, 0, 1), Tool::port}).send(datagram);
  CHECK(tool.next_line() == Tool::line_for(proto::decode(datagram).value()));
}

}  // namespace

TEMPLATE_TEST_CASE("every message of a song arrives intact", "", PureData, Liblo) {
  const std::vector<OscMessage> song{{"/tactus/cue", {"Größe 光", -1, "two words", -7, 0.25F}},
                                     {"/tactus/state", {"playing"}},
                                     {"/tactus/beat", {0, 0, 0, 150.0F}},
                                     {"/tactus/bar", {0}},
                                     {"/tactus/division", {"pair", 0}},
                                     {"/tactus/beat", {1, 0, 1, 150.0F}},
                                     {"/tactus/beat", {2, 0, 2, 150.0F}},
                                     {"/tactus/division", {"pair", 1}},
                                     {"/tactus/end", {}},
                                     {"/tactus/state", {"stopped"}}};
  Words expected;
  for (const OscMessage& message : song) expected.push_back(TestType::line_for(message));

  const Words lines = best_take(
      [&] {
        const Scratch folder;
        TestType tool;
        Daemon daemon(paused_song(folder, 3, 150, 200ms,
                                  {"--division", "pair=2", "--to", "osc" + address_of(TestType::port)}));
        Words heard;
        const auto read_to = [&](const std::string& text) {
          do heard.push_back(tool.next_line());
          while (heard.back().find(text) == std::string::npos);
        };
        command(daemon, {"cue", "Größe 光", "two words", "-7", "0.25"});
        read_to("cue");
        heard.erase(heard.begin(), heard.end() - 1);
        command(daemon, {"play"});
        read_to("stopped");
        daemon.stop();
        return heard;
      },
      [&](const Words& take) { return take == expected; }, stall_that_loses_a_tick);
  CHECK(lines == expected);
}

TEST_CASE("Pure Data and liblo read what each preset sends as it was meant") {
  PureData pure_data;
  Liblo liblo;
  for (const std::string preset : {"osc", "qlcplus", "resolume", "resolume-bpm", "grandma3", "eos", "magicq",
                                   "madmapper", "touchdesigner"}) {
    INFO(preset);
    const std::vector<proto::Bytes> sample =
        best_take([&] { return sample_of(preset); }, [](const auto& take) { return !take.empty(); },
                  stall_that_loses_a_tick);
    CHECK_FALSE(sample.empty());
    for (const proto::Bytes& datagram : sample) {
      check_reading(pure_data, datagram);
      check_reading(liblo, datagram);
    }
  }
}
