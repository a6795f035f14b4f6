#include "daemon/audio/player.hpp"

namespace tactus {

void Player::attach(std::shared_ptr<Stream> stream) {
  if (stream_) {
    for (const auto& voice : stream_->voices()) voice->abandoned = true;
  }
  stream_ = std::move(stream);
}

bool Player::obey(const SoundCommand& command) {
  if (!stream_) return true;
  if (const auto* click = std::get_if<Click>(&command)) return stream_->mixer().push(*click);
  if (const auto* volume = std::get_if<SetVolume>(&command)) return stream_->mixer().push(*volume);
  return switch_voice(std::get<SwitchVoice>(command));
}

bool Player::switch_voice(const SwitchVoice& change) {
  Mixer& mixer = stream_->mixer();
  auto& voices = stream_->voices();
  std::erase_if(voices, [](const auto& voice) { return voice->retired.load(std::memory_order_acquire); });
  if (!change.voice || voices.size() == Mixer::max_voices) {
    return mixer.push(Mixer::Switch{change.frame}) && !change.voice;
  }
  // Two seconds in hand ride out a slow disk.
  const int rate = stream_->layout().rate;
  auto voice = std::make_shared<Voice>(change.frame - mixer.fade_frames(), 2 * rate);
  if (!mixer.push(Mixer::Switch{change.frame, voice.get()})) return false;
  voices.push_back(voice);
  decoder_.feed(std::move(voice), *change.voice, rate, mixer.fade_frames());
  return true;
}

}  // namespace tactus
