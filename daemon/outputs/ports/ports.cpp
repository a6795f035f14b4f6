#include "daemon/outputs/ports/ports.hpp"

#include <tactus/error.hpp>

#include <utility>

namespace tactus {

PortNews Ports::news_of(const std::string& what) const {
  const auto with_name = [&](const std::function<void(std::string)>& tell) {
    return [tell, what](const std::string& line) { tell(what + ": " + line); };
  };
  return {with_name(hooks_.warn), with_name(hooks_.say), [](PortFacts) {}};
}

std::unique_ptr<Port> Ports::open(const OutputSettings& output) const {
  PortNews news = news_of("output " + output.name);
  news.connected = [connected = hooks_.connected, name = output.name](PortFacts facts) {
    connected(name, facts);
  };
  try {
    switch (output.protocol) {
      case Protocol::osc:
      case Protocol::artnet: return open_udp_port(output.to);
      case Protocol::os2l: return open_os2l_port(output, news);
      case Protocol::sacn:
      case Protocol::artdmx: return open_dmx_port(output, news);
      case Protocol::midi: return open_midi_port(output.midi_port, news);
      case Protocol::link: break;
    }
  } catch (const Error& error) {
    news.warn(error.what());
  }
  return nullptr;
}

void Ports::configure(std::span<const OutputSettings> outputs) {
  auto old = std::exchange(ports_, {});
  for (const OutputSettings& output : outputs) {
    Open& before = old[output.name];
    ports_[output.name] = {
        output, before.port && before.settings.same_port(output) ? std::move(before.port) : open(output)};
  }
  for (auto& [name, gone] : old) {
    if (gone.port) hooks_.discard(std::move(gone.port));
  }
  has_link_output_ = std::ranges::find(outputs, Protocol::link, &OutputSettings::protocol) != outputs.end();
  update_link();
}

bool Ports::send(const std::string& output, proto::ByteView message, LocalTime due) {
  const auto found = ports_.find(output);
  return found != ports_.end() && found->second.port && found->second.port->send(message, due);
}

void Ports::listen_to_midi(const std::vector<std::string>& names) {
  for (auto& [name, port] : midi_inputs_) {
    if (std::ranges::count(names, name) == 0) hooks_.discard(std::exchange(port, nullptr));
  }
  std::erase_if(midi_inputs_, [](const auto& input) { return !input.second; });
  for (const std::string& name : names) {
    if (!midi_inputs_.contains(name))
      midi_inputs_[name] = open_midi_input(name, news_of("MIDI input"), hooks_.hear_midi);
  }
}

void Ports::follow_link(bool following) {
  if (std::exchange(following_, following) != following) update_link();
}

void Ports::update_link() {
  const bool wanted = following_ || has_link_output_;
  if (link_ && (!wanted || link_follows_ != following_)) hooks_.discard(std::exchange(link_, nullptr));
  if (wanted && !link_) link_ = std::make_shared<LinkPeer>(!following_);
  link_follows_ = following_;
}

void Ports::lead(const LinkPulse& pulse) {
  if (link_ && !following_) link_->lead(pulse);
}

}  // namespace tactus
