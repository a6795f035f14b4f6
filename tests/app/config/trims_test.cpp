#include "daemon/app/config/trims.hpp"

#include "daemon/app/config/settings.hpp"
#include "lib/files/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;
using namespace tactus::test;
namespace fs = std::filesystem;

namespace {

using Lines = std::vector<std::string>;
using Trims = std::vector<double>;

const std::string desk = "osc@192.0.2.1:9000";
const std::string screen = "osc@[2001:db8::2]:9000";

/// As `--to` names them.
std::vector<OutputSettings> outputs_to(const Lines& targets) {
  Settings settings;
  for (const std::string& target : targets) add_output(settings, parse_output(target));
  return settings.engine.outputs;
}

void save(const std::string& file, const Lines& targets, const Trims& trims) {
  std::vector<OutputSettings> outputs = outputs_to(targets);
  for (std::size_t i = 0; i < outputs.size(); ++i) outputs[i].trim = from_milliseconds(trims[i]);
  save_trims(file, outputs);
}

struct Start {
  Start(const std::string& file, const Lines& targets) {
    std::vector<OutputSettings> outputs = outputs_to(targets);
    notices = read_trims(file, outputs);
    for (const OutputSettings& output : outputs) trims.push_back(to_milliseconds(output.trim));
  }

  Trims trims;
  Lines notices;
};

}  // namespace

TEST_CASE("a trim goes to the tool that it was saved for, whatever the output is called, and is announced") {
  const Scratch folder;
  const std::string file = folder.path("new/trims.toml");
  CHECK(Start(file, {desk}).notices.empty());
  save(file, {desk, screen, "midi@USB \"2\"", "link"}, {-12.5, 40, 3, 0});

  const Start swapped(file, {screen, desk, "link", "midi@USB \"2\""});
  CHECK(swapped.trims == Trims{40, -12.5, 0, 3});
  REQUIRE(swapped.notices.size() == 3);
  CHECK(swapped.notices[1] == "output 'osc-2' has a trim of -12.5 ms from " + file + ", saved for " + desk);

  const Start elsewhere(file, {"osc@192.0.2.9:9000", "os2l@192.0.2.1:9000", "osc@192.0.2.1:9001", "midi"});
  CHECK(elsewhere.trims == Trims{0, 0, 0, 0});
  REQUIRE(elsewhere.notices.size() == 3);
  CHECK(
      elsewhere.notices[0] ==
      "output 'osc' goes to osc@192.0.2.9:9000, so it does not get the trim of -12.5 ms that was saved for " +
          desk);

  save(file, {"osc@192.0.2.9:9000", screen}, {7, 0});
  CHECK(Start(file, {desk, screen, "osc@192.0.2.9:9000"}).trims == Trims{-12.5, 0, 7});
}

TEST_CASE("two outputs to one tool each keep their own trim") {
  const Scratch folder;
  const std::string file = folder.path("trims.toml");
  save(file, {"eos", "magicq"}, {10, 0});
  CHECK(Start(file, {"magicq", "eos"}).trims == Trims{0, 10});
  CHECK(Start(file, {"magicq"}).trims == Trims{0});
  save(file, {"magicq"}, {5});
  CHECK(Start(file, {"magicq", "eos"}).trims == Trims{5, 10});
}

TEST_CASE("a trim that was saved with no tool goes by name, until a save ties it to one") {
  const Scratch folder;
  const std::string file =
      folder.write("trims.toml", "version = 1\n\n[trim_ms]\nosc = -12.5\nqlcplus = 30.0\n");
  const Start first(file, {desk});
  CHECK(first.trims == Trims{-12.5});
  CHECK_THAT(first.notices.at(0), mentions("does not say for which tool"));
  save(file, {desk}, first.trims);
  CHECK(Start(file, {screen, "qlcplus", desk}).trims == Trims{0, 30, -12.5});
}

TEST_CASE("a file that is cut short anywhere gives its whole trims, no wrong one, and a warning") {
  const Scratch folder;
  const std::string file = folder.path("trims.toml");
  save(file, {desk, screen}, {-12.5, 40.25});
  const std::string whole = read_file(file, 1);
  for (std::size_t size = 0; size + 1 < whole.size(); ++size) {
    const std::string text = whole.substr(0, size);
    CAPTURE(text);
    const Start start(folder.write("trims.toml", text), {desk, screen});
    const auto lines = std::ranges::count(text, '}');
    CHECK(start.trims == Trims{lines > 0 ? -12.5 : 0, lines > 1 ? 40.25 : 0});
    CHECK_THAT(start.notices.at(0), mentions("some saved trims may be missing") && mentions(file));
  }
}

TEST_CASE("saving over a damaged file keeps a copy, and every trim that can be read") {
  const Scratch folder;
  const std::string text = "version = 1\n[trim_ms]\neos = 5.0\nresolume = \nqlcplus = 30.0\n";
  const std::string file = folder.write("trims.toml", text);
  save(file, {desk}, {1});
  const Start start(file, {desk, "eos", "qlcplus"});
  CHECK(start.trims == Trims{1, 5, 30});
  CHECK(start.notices.size() == 3);
  save(folder.write("trims.toml", "trims = ["), {desk}, {1});
  CHECK(read_file(file + ".damaged", 1) == text);
  CHECK(read_file(file + ".2.damaged", 1) == "trims = [");
}

TEST_CASE("saving never writes into the old file, even through a link, nor over a later version") {
  const Scratch folder;
  const std::string old = folder.write("real.toml", "trims = []\n");
  fs::create_hard_link(old, folder.path("before.toml"));
  const bool has_link = folder.link("trims.toml", old);
  if (!has_link) warn_of_no_links();
  const std::string saved = has_link ? folder.path("trims.toml") : old;
  save(saved, {desk}, {1});
  CHECK(platform::same_file(saved, old));
  CHECK(Start(old, {desk}).trims == Trims{1});
  CHECK(read_file(folder.path("before.toml"), 1) == "trims = []\n");
  CHECK_THROWS_WITH(save(folder.write("later.toml", "version = 2\n"), {desk}, {1}), mentions("version 2"));
}
