// Reading pinned files, and the daemon that they were recorded from.
#pragma once

#include <tactus/import.hpp>

#include <sstream>

#include "daemon/engine/engine.hpp"
#include "lib/files/files.hpp"

namespace tactus::pins {

using namespace std::chrono_literals;

/// `name` starts with the version's folder.
inline std::filesystem::path path(const std::string& name) {
  return std::filesystem::path(TACTUS_PINS) / name;
}
inline std::string text(const std::string& name) { return read_file(path(name), 1); }

/// Without blank lines and comments. A line that starts with a space goes on from the one before.
inline std::vector<std::string> lines(const std::string& name) {
  std::vector<std::string> all;
  std::istringstream in(text(name));
  for (std::string line; std::getline(in, line);) {
    if (line.starts_with(' ')) {
      all.back() += line;
    } else if (!line.empty() && !line.starts_with('#')) {
      all.push_back(line);
    }
  }
  return all;
}

struct Packet {
  std::string label;
  proto::Bytes bytes;
};

/// Lines of `LABEL: HEX`, with spaces anywhere between the bytes.
inline std::vector<Packet> packets(const std::string& name) {
  std::vector<Packet> all;
  for (const std::string& line : lines(name)) {
    Packet& packet = all.emplace_back(Packet{line.substr(0, line.rfind(':'))});
    std::string digits = line.substr(packet.label.size() + 1);
    std::erase(digits, ' ');
    for (std::size_t i = 0; i < digits.size(); i += 2) {
      packet.bytes.push_back(static_cast<std::uint8_t>(std::stoi(digits.substr(i, 2), nullptr, 16)));
    }
  }
  return all;
}

inline proto::Message message_in(proto::ByteView datagram) {
  return std::get<proto::Message>(proto::decode_message(proto::decode(datagram).value()));
}

inline constexpr const char* key = "a pinned shared key";
inline constexpr std::uint64_t boot = 0x0b00'7000'0000'0001;
inline constexpr DaemonTime daemon_start{1000s};
inline constexpr LocalTime client_start{50s};
inline const Peer remote{{proto::Host::v4(192, 0, 2, 7), 50'000}};

inline LoadedSong song(const std::string& version) {
  return LoadedSong::of(Song::of(std::make_shared<const Chart>(load_chart(path(version + "/chart.json")))));
}

/// It waits for `play`, and takes commands from other machines with the key.
inline EngineSettings settings() {
  EngineSettings settings;
  settings.sources.transport.paused = true;
  settings.divisions = {{"third", {4, 3}}};
  settings.access.key = key;
  return settings;
}

/// Lets the engine act, and takes what it sends.
inline std::vector<proto::Bytes> turn(Engine& engine, DaemonTime now) {
  engine.advance(now);
  std::vector<proto::Bytes> sent;
  for (auto& datagram : engine.actions().datagrams) sent.push_back(std::move(datagram.bytes));
  engine.actions().clear();
  return sent;
}

}  // namespace tactus::pins
