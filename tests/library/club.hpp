#pragma once

#include <fmt/ranges.h>

#include "tests/support/catch.hpp"
#include "tests/support/night.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/tunes.hpp"

namespace tactus::test {

/// A folder of songs, and a DJ who plays to a daemon that has it as its library.
struct Club {
  static constexpr int rate = 16'000;
  using Bars = std::vector<int>;

  void stock(const std::string& name, const Bars& bars, const std::string& more_cues = "") const {
    folder.write_audio("songs/" + name + ".wav", tune_of(bars, rate), rate);
    folder.write("songs/" + name + ".csv", sheet_for(name, static_cast<int>(bars.size())) + more_cues);
  }
  Night& open() { return night.emplace(std::vector{folder.file("songs")}, rate, folder.file("cache")); }
  void play(const Bars& bars, double pitch = 1, double speed = 1) {
    night->feed(tune_of(bars, rate, pitch, speed));
  }

  /// Since the last call.
  std::string cues() {
    std::vector<std::string> ids;
    for (; read < night->sent.size(); ++read) {
      const proto::OscMessage& message = night->sent[read].message;
      if (message.address == "/tactus/cue") ids.push_back(*message.get<std::string>(0));
    }
    return fmt::format("{}", fmt::join(ids, " "));
  }
  std::vector<Night::Sent> all(const std::string& address) const {
    std::vector<Night::Sent> found;
    std::ranges::copy_if(night->sent, std::back_inserter(found),
                         [&](const auto& one) { return one.message.address == address; });
    return found;
  }
  std::string title() const { return night->is_sure() ? night->timeline().chart->title : ""; }

  Scratch folder;
  std::optional<Night> night;
  std::size_t read = 0;
};

}  // namespace tactus::test
