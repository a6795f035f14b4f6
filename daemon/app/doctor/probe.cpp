#include "daemon/app/doctor/probe.hpp"

#include <algorithm>
#include <future>

#include "daemon/app/config/sound_settings.hpp"
#include "daemon/media/audio_file.hpp"
#include "daemon/platform/event_loop.hpp"
#include "daemon/platform/privileges.hpp"
#include "daemon/platform/process.hpp"
#include "daemon/songs/files/load_set.hpp"
#include "daemon/songs/loaded_song.hpp"
#include "lib/platform/disk.hpp"
#include "lib/platform/path.hpp"

namespace tactus::doctor {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

Duration timer_lateness() {
  constexpr std::size_t wakes = 200;
  platform::sharpen_timers();
  // The engine's own kind of timer. Nothing is sent to its socket.
  const auto socket = platform::UdpSocket::aimed_at({proto::Host::v4(127, 0, 0, 1)});
  platform::EventLoop loop(socket);
  std::vector<Duration> late;
  std::function<void()> sleep = [&] {
    const LocalTime due = std::chrono::steady_clock::now() + 2ms;
    loop.at(due, [&, due] {
      late.push_back(std::chrono::steady_clock::now() - due);
      late.size() < wakes ? sleep() : loop.stop();
    });
  };
  sleep();
  loop.run();
  if (late.size() < wakes) throw Error("interrupted");
  std::ranges::sort(late);
  return late[wakes * 99 / 100 - 1];
}

std::string decoder_fault() {
  try {
    load_audio_decoders();
    return {};
  } catch (const Error& error) {
    return error.what();
  }
}

std::vector<DeviceFacts> probe_devices(const Settings& settings, bool listening) {
  // As in the daemon, a wrong input file is a fault whatever the source.
  if (!settings.input_file.empty()) open_input_file(settings);

  std::vector<DeviceFacts> devices;
  if (!listening) devices.push_back(probe_device(device_for(settings, false), 0));
  if (settings.input_file.empty() && (listening || !settings.input_device.empty()))
    devices.push_back(probe_device(device_for(settings, true), settings.engine.sources.listen.gain_db));
  return devices;
}

FolderFacts probe_folder(const fs::path& folder, bool is_library) {
  bool empty = true;
  const std::error_code fault = platform::list_folder(folder, [&](const platform::FolderEntry& /*first*/) {
    empty = false;
    return false;
  });
  return {platform::utf8_of(folder), !fault, empty, is_library};
}

SongFacts probe_song(const Settings& settings) {
  SongFacts song{settings.song.file.empty() ? "the set list" : settings.song.file};
  try {
    const FileAccess access(settings.media_folders);
    const LoadedSet songs = settings.song.file.empty() ? load_set(settings.set_list, settings.song, access)
                            : is_playlist(settings.song.file) ? load_playlist(settings.song, access)
                                                              : LoadedSet{load_song(settings.song, access)};
    for (const LoadedSong& one : songs)
      std::ranges::copy(with_route_warnings(one, settings.engine.routes).warnings,
                        std::back_inserter(song.warnings));
  } catch (const Error& error) {
    song.fault = error.what();
  }
  return song;
}

}  // namespace

MachineFacts probe_machine() {
  return {platform::may_take_realtime_priority(), timer_lateness(), decoder_fault()};
}

ShowFacts probe_show(const Settings& settings, bool listening) {
  ShowFacts show{probe_devices(settings, listening), probe_network(settings)};
  // Each can wait seconds for a machine that is off.
  std::vector<std::future<OutputFacts>> outputs;
  outputs.reserve(settings.engine.outputs.size());
  for (const OutputSettings& output : settings.engine.outputs) {
    outputs.push_back(
        std::async(std::launch::async, probe_output, output, settings.bind, show.network.daemon.has_value()));
  }
  for (auto& output : outputs) show.outputs.push_back(output.get());
  if (!outputs.empty() && !settings.trims_file.empty() && !platform::may_create(settings.trims_file))
    show.unwritable_trims = settings.trims_file.string();
  show.warnings = settings.warnings;
  // On Windows, a running daemon holds its ports alone.
  for (const std::string& name : settings.midi_inputs)
    show.midi_inputs.push_back(show.network.daemon ? MidiInputFacts{name} : probe_midi_input(name));
  for (const fs::path& folder : settings.media_folders) show.folders.push_back(probe_folder(folder, false));
  for (const fs::path& place : settings.library) {
    if (platform::facts_of(place).is_folder()) show.folders.push_back(probe_folder(place, true));
  }
  if (!listening && (!settings.song.file.empty() || !settings.set_list.empty()))
    show.song = probe_song(settings);
  return show;
}

}  // namespace tactus::doctor
