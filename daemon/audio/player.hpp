#pragma once

#include "daemon/audio/decoder.hpp"
#include "daemon/audio/stream.hpp"

namespace tactus {

/// Carries the engine's sound commands to the decoder and the callback. Belongs to the engine's thread.
class Player {
 public:
  explicit Player(std::function<void(std::string)> warn, Routes routes = {})
      : routes_(std::move(routes)), decoder_(std::move(warn)) {}

  /// Null for none. Voices of the stream before are given up.
  void attach(std::shared_ptr<Stream> stream);
  /// From the next stream on.
  void set_routes(Routes routes) { routes_ = std::move(routes); }
  /// False if the callback has too much waiting already.
  bool obey(const SoundCommand& command);

 private:
  bool switch_voice(const SwitchVoice& change);
  bool play_once(const PlayOnce& once);
  /// Null if there are `most` already.
  std::shared_ptr<Voice> make_voice(const VoicePlan& plan, const Routes& routes, std::int64_t frame,
                                    std::size_t most);
  bool start(const Mixer::Order& order, std::shared_ptr<Voice> voice, const VoicePlan& plan);

  Routes routes_;
  std::shared_ptr<Stream> stream_;
  Decoder decoder_;
};

}  // namespace tactus
