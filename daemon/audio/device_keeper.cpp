#include "daemon/audio/device_keeper.hpp"

#include <tactus/error.hpp>

#include <utility>

#include "lib/time/text.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

/// As ALSA's null device does, which takes samples as fast as they come.
constexpr std::string_view races = "does not keep time";

/// Closing these would hang, so they are never closed.
void abandon(std::unique_ptr<PortAudio> library, std::unique_ptr<OpenDevice> device) {
  static auto* const kept = new std::vector<std::shared_ptr<void>>;
  kept->emplace_back(std::move(library));
  kept->emplace_back(std::move(device));
}

}  // namespace

DeviceKeeper::DeviceKeeper(DeviceSettings settings, Notify notify)
    : settings_(std::move(settings)), notify_(std::move(notify)) {
  try {
    open();
    if (device_) first_stream_ = device_->stream();
  } catch (const Error& error) {
    if (!settings_.name.empty() || settings_.input_channel) throw;
    excuse_ = error.what();
  }
  thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void DeviceKeeper::change(DeviceSettings settings) {
  const std::scoped_lock lock(mutex_);
  wanted_ = std::move(settings);
  called_.notify_one();
}

void DeviceKeeper::open() {
  if (settings_.name == DeviceSettings::silent) return;
  // PortAudio sees new devices only when it starts.
  auto library = std::make_unique<PortAudio>();
  const auto found = library->find(settings_);
  if (!found) throw Error(settings_.input ? "no sound input was found" : "no sound card was found");
  device_ = std::make_unique<OpenDevice>(*found, settings_);
  library_ = std::move(library);
  settings_.rate = device_->stream()->layout().rate;
}

void DeviceKeeper::close() {
  device_.reset();
  library_.reset();
}

bool DeviceKeeper::sleep(const std::stop_token& stop, Duration time) {
  std::unique_lock lock(mutex_);
  return !called_.wait_for(lock, stop, time, [&] { return wanted_.has_value(); }) && !stop.stop_requested();
}

void DeviceKeeper::run(const std::stop_token& stop) {
  for (;;) {
    if (device_) keep(stop);
    while (sleep(stop, 1h)) {
    }
    // The sound that is playing fades out first.
    if (!stop.stop_requested()) std::this_thread::sleep_for(150ms);
    std::unique_lock lock(mutex_);
    if (stop.stop_requested()) return;
    settings_ = *std::exchange(wanted_, std::nullopt);
    lock.unlock();
    try {
      if (hung_) throw Error("sound needs a restart of Tactus");
      close();
      open();
      if (device_) notify_(device_->stream(), "");
    } catch (const Error& error) {
      notify_(nullptr, std::string(error.what()) + ", so this runs on a silent clock");
    }
  }
}

void DeviceKeeper::keep(const std::stop_token& stop) {
  while (const auto fault = watch(stop)) {
    const std::string lost = "audio device " + in_quotes(device_->stream()->layout().device) + " " + *fault +
                             "; keeping time on the system clock";
    if (device_->hangs_when_dead()) {
      notify_(nullptr, lost + ". Sound needs a restart of Tactus");
      // A server that was only held up calls again by itself.
      const std::int64_t frames = device_->stream()->frames_done();
      while (device_->stream()->frames_done() == frames) {
        hung_ = !sleep(stop, 200ms);
        if (hung_) return abandon(std::move(library_), std::move(device_));
      }
      notify_(device_->stream(), "the JACK server is back");
      continue;
    }
    notify_(nullptr, *fault == races ? lost : lost + " until it returns");
    close();
    if (*fault == races) return;
    // Each probe of the devices leaks a few kilobytes in a plugin, so look less often after the first minute.
    for (int tries = 0; !device_; ++tries) {
      if (!sleep(stop, tries < 60 ? 1s : 5s)) return;
      try {
        open();
      } catch (const Error&) {
        continue;
      }
    }
    notify_(device_->stream(), "audio device " + in_quotes(device_->stream()->layout().device) + " is back");
  }
}

std::optional<std::string> DeviceKeeper::watch(const std::stop_token& stop) {
  // Looks are counted, not timed, so that a stall of this whole process does not pass for a dead device.
  constexpr int looks_until_dead = 15;
  constexpr int looks_until_racing = 3;
  const Stream& stream = *device_->stream();
  std::int64_t frames = stream.frames_done();
  LocalTime looked = std::chrono::steady_clock::now();
  for (int still = 0, racing = 0; sleep(stop, 200ms);) {
    const std::int64_t done = stream.frames_done() - frames;
    const Duration passed = std::chrono::steady_clock::now() - looked;
    frames += done;
    looked += passed;
    still = done == 0 ? still + 1 : 0;
    racing = static_cast<double>(done) > 4 * to_seconds(passed) * stream.layout().rate ? racing + 1 : 0;
    if (racing == looks_until_racing) return std::string(races);
    if (still == looks_until_dead || (still > 0 && !device_->hangs_when_dead() && !device_->is_active())) {
      return "has stopped";
    }
  }
  return std::nullopt;
}

}  // namespace tactus
