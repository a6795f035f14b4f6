// Gathers the facts by trying things. It makes no sound, and sends no message to any tool.
#pragma once

#include "daemon/app/config/settings.hpp"
#include "daemon/app/doctor/facts.hpp"

namespace tactus::doctor {

MachineFacts probe_machine();
/// For a daemon that is to play, or with `listening` to listen. Throws `Error` for a setting that is wrong.
ShowFacts probe_show(const Settings& settings, bool listening);

/// Runs the device for about a second.
DeviceFacts probe_device(const DeviceSettings& settings, double gain_db);
NetworkFacts probe_network(const Settings& settings);
OutputFacts probe_output(const OutputSettings& output, const proto::Endpoint& own, bool daemon_runs);
MidiInputFacts probe_midi_input(const std::string& name);

}  // namespace tactus::doctor
