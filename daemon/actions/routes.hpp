#pragma once

#include <tactus/error.hpp>

#include <algorithm>
#include <array>
#include <map>

#include "daemon/media/sound.hpp"
#include "lib/text/text.hpp"
#include "lib/text/words.hpp"

namespace tactus {

/// Whether `word` stands in `name` with no letter beside it, and no digit if it is a number.
inline bool has_word(std::string_view name, std::string_view word) {
  if (word.empty()) return false;
  const auto joins = [](char a, char b) {
    return (is_letter(a) && is_letter(b)) || (is_digit(a) && is_digit(b));
  };
  for (std::size_t at = 0; at + word.size() <= name.size(); ++at) {
    const std::size_t end = at + word.size();
    if (same_word(name.substr(at, word.size()), word) && (at == 0 || !joins(name[at - 1], word.front())) &&
        (end == name.size() || !joins(name[end], word.back())))
      return true;
  }
  return false;
}

inline bool names_timecode(std::string_view stem) {
  return has_word(stem, "ltc") || has_word(stem, "timecode") || has_word(stem, "smpte");
}

/// Whether a stem of that name is for the players or the crew.
inline bool names_guide(std::string_view stem) {
  return names_timecode(stem) || std::ranges::any_of(std::array{"click", "clicktrack", "clk", "metronome",
                                                                "guide", "cue", "cues", "count"},
                                                     [&](const char* word) { return has_word(stem, word); });
}

/// Which of the device's outputs each stem, the click, one-shot sounds and LTC go to.
class Routes {
 public:
  static constexpr int most_outputs = 64;
  /// From 0.
  using Channels = std::vector<int>;

  void set(std::string_view name, Channels channels) { routes_[lower_case(name)] = std::move(channels); }

  const std::map<std::string, Channels>& all() const { return routes_; }

  /// Throws `Error` if LTC shares an output, which would spoil it and be heard.
  void check() const {
    Routes all = *this;
    all.set("main", main());
    for (const auto& [name, channels] : all.routes_) {
      const Channels timecode = ltc();
      const auto shared = std::ranges::find_first_of(channels, timecode);
      if (name == "ltc" || shared == channels.end()) continue;
      throw Error("ltc and " + printable(name) + " are both routed to output " + std::to_string(*shared + 1) +
                  ": LTC needs one of its own, as with --route main=1 --route ltc=2");
    }
  }

  /// How many outputs the device must have; 0 if any will do.
  int needed_outputs() const {
    int needed = 0;
    for (const auto& [name, channels] : routes_) {
      for (const int channel : channels) needed = std::max(needed, channel + 1);
    }
    return needed;
  }
  /// Whether any is for a file's channels after its first two.
  bool takes_extra_channels() const {
    return std::ranges::any_of(routes_, [](const auto& route) {
      return route.first == "extra" || std::ranges::all_of(route.first, is_digit);
    });
  }

  Channels main() const { return named("main").value_or(Channels{0, 1}); }
  Channels click() const { return named("click").value_or(main()); }
  Channels sounds() const { return named("sounds").value_or(main()); }
  Channels ltc() const { return named("ltc").value_or(Channels{}); }

  /// By its name, or else by the longest word of that. Nothing for one that the audience must not hear
  /// unasked.
  std::optional<Channels> of(const Stem& stem) const {
    if (stem.extra) {
      const Channels extra = named("extra").value_or(Channels{});
      if (auto own = named(stem.name); own || *stem.extra >= std::ssize(extra)) return own;
      return Channels{extra[*stem.extra]};
    }
    const std::pair<const std::string, Channels>* best = nullptr;
    for (const auto& route : routes_) {
      const std::string& name = route.first;
      // A number in a file's name only puts it in order, and "Main click" is a click.
      const bool is_taken = name == "ltc" || name == "extra" || name == "sounds" || name == "main" ||
                            std::ranges::all_of(name, is_digit);
      const bool fits = is_taken ? name != "ltc" && same_word(stem.name, name) : has_word(stem.name, name);
      if (fits && (!best || name.size() > best->first.size())) best = &route;
    }
    if (best) return best->second;
    if (!stem.is_guide) return main();
    return names_timecode(stem.name) ? std::nullopt : named("click");
  }

 private:
  std::optional<Channels> named(const std::string& name) const {
    const auto found = routes_.find(name);
    return found == routes_.end() ? std::nullopt : std::optional{found->second};
  }

  std::map<std::string, Channels> routes_;
};

}  // namespace tactus
