// Decoding over a whole file, where what comes later can settle what came before.
#pragma once

#include "daemon/analysis/evidence_log.hpp"

namespace tactus::analysis {

struct HeardBeat {
  double time = 0;        ///< In seconds.
  double weight = 0;      ///< From 0 to 1: how clearly it was heard.
  bool is_exact = false;  ///< As a click's time is.
};

struct HeardClick {
  double time = 0;  ///< In seconds.
  bool opens_train = false;
  bool is_accent = false;
};

/// The likeliest beats from the start of the log to its end.
std::vector<HeardBeat> decode_beats(const EvidenceLog& log);

}  // namespace tactus::analysis
