#include "daemon/audio/player.hpp"

#include "lib/verbs/values.hpp"

namespace tactus {
namespace {

/// One-shot sounds leave the rest of the voices to the song.
constexpr std::size_t most_voices_with_sounds = 40;

}  // namespace

void Player::attach(std::shared_ptr<Stream> stream) {
  if (stream_) {
    for (const auto& voice : stream_->voices()) voice->abandoned = true;
  }
  stream_ = std::move(stream);
  if (!stream_) return;
  Mixer::Patch patch;
  for (const int channel : routes_.click()) patch.click.set(channel);
  for (const int channel : routes_.ltc()) patch.ltc.set(channel);
  stream_->mixer().push(patch);
}

bool Player::obey(const SoundCommand& command) {
  if (!stream_) return true;
  return std::visit(Overloaded{[&](const SwitchVoice& change) { return switch_voice(change); },
                               [&](const PlayOnce& once) { return play_once(once); },
                               [&](const Expect& expected) {
                                 decoder_.expect(expected.sound);
                                 return true;
                               },
                               [&](const auto& order) { return stream_->mixer().push(order); }},
                    command);
}

std::shared_ptr<Voice> Player::make_voice(const VoicePlan& plan, const Routes& routes, std::int64_t frame,
                                          std::size_t most) {
  auto& voices = stream_->voices();
  std::erase_if(voices, [](const auto& voice) { return voice->retired.load(std::memory_order_acquire); });
  if (voices.size() >= most) return nullptr;
  // Two seconds in hand ride out a slow disk.
  const Stream::Layout& layout = stream_->layout();
  return std::make_shared<Voice>(plan, routes, layout.channels, frame - stream_->mixer().fade_frames(),
                                 2 * layout.rate);
}

bool Player::start(const Mixer::Order& order, std::shared_ptr<Voice> voice, const VoicePlan& plan) {
  if (!stream_->mixer().push(order)) return false;
  stream_->voices().push_back(voice);
  decoder_.feed(std::move(voice), plan, stream_->layout().rate, stream_->mixer().fade_frames());
  return true;
}

bool Player::switch_voice(const SwitchVoice& change) {
  const auto voice =
      change.voice ? make_voice(*change.voice, routes_, change.frame, Mixer::max_voices) : nullptr;
  const Mixer::Switch order{change.frame, voice.get(), change.overlap};
  return voice ? start(order, voice, *change.voice) : stream_->mixer().push(order) && !change.voice;
}

bool Player::play_once(const PlayOnce& once) {
  Routes routes = routes_;
  routes.set("main", routes_.sounds());
  const VoicePlan plan{.sound = once.sound, .faders = {{.latest = {.to = once.gain}}}};
  const auto voice = make_voice(plan, routes, once.frame, most_voices_with_sounds);
  const std::int64_t frames =
      std::llround(to_seconds(once.sound->length + 2 * fade_time) * stream_->layout().rate);
  return voice && start(Mixer::Once{voice.get(), once.frame + frames}, voice, plan);
}

}  // namespace tactus
