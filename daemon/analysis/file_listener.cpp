#include "daemon/analysis/file_listener.hpp"

namespace tactus::analysis {

using namespace detect;

void FileListener::add(std::span<const float> samples) {
  framer_.feed(samples, 1, [&](Frame frame) {
    const Bands& bands = spectrum_.next(frame);
    const Features& input = features_.next(bands, semitones_.next(frame));
    clicks_.add(frame, bands, Evidence::from(network_.next(input)));
    log_.add_sound(features_.texture(), weight_of(bands, 0), onset_strength(input));
    hindsight_.add(network_.hidden(), answers_);
    take_answers();
  });
}

void FileListener::finish() {
  hindsight_.finish(answers_);
  take_answers();
}

void FileListener::take_answers() {
  for (const auto& logits : answers_) log_.add_evidence(Evidence::from(logits));
  answers_.clear();
}

}  // namespace tactus::analysis
