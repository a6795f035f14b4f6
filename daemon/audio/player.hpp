#pragma once

#include "daemon/audio/decoder.hpp"
#include "daemon/audio/stream.hpp"

namespace tactus {

/// Carries the engine's sound commands to the decoder and the callback. Belongs to the engine's thread.
class Player {
 public:
  explicit Player(std::function<void(std::string)> warn) : decoder_(std::move(warn)) {}

  /// Null for none. Voices of the stream before are given up.
  void attach(std::shared_ptr<Stream> stream);
  /// False if the callback has too much waiting already.
  bool obey(const SoundCommand& command);

 private:
  bool switch_voice(const SwitchVoice& change);

  std::shared_ptr<Stream> stream_;
  Decoder decoder_;
};

}  // namespace tactus
