#pragma once

#include "daemon/detection/evidence.hpp"

namespace tactus::detect {

/// What a beat says for its bar's having that place in the phrase, as a log likelihood.
float phrase_score(const BeatEvidence& evidence, int place);

/// A forward filter over which bars start the phrases.
class PhraseCounter {
 public:
  PhraseCounter() { suggest(0, 1); }

  /// Gives that share of the belief to a phrase's starting on `bar`.
  void suggest(std::int64_t bar, double share);
  /// Another song may have taken over.
  void loosen();
  /// The bars are numbered one higher than they would have been.
  void renumber();
  void add(std::int64_t bar, const BeatEvidence& evidence);
  /// It holds until `unpin`.
  void pin(std::int64_t bar);
  void unpin() { pinned_ = false; }
  bool is_pinned() const { return pinned_; }

  /// A bar on which a phrase starts. It changes only when the phrases do.
  std::int64_t first_bar() const { return first_bar_; }

 private:
  void decide(std::int64_t bar);

  std::array<double, phrase_bars> chances_{};  ///< By the remainder of the first bar.
  std::int64_t first_bar_ = 0;
  bool pinned_ = false;
};

}  // namespace tactus::detect
