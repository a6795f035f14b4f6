#include "daemon/discovery/browse.hpp"

#include <algorithm>
#include <map>

#include "daemon/platform/multicast_socket.hpp"

namespace tactus::dns {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_found = 256;

bool is_instance(const Name& name, const Name& service) {
  return !name.empty() && same_name({name.begin() + 1, name.end()}, service);
}

/// The address that it answered from can be reached, so that is taken unless it names only others.
proto::Host host_of(const Record& service, const Message& message, const proto::Host& sender) {
  std::optional<proto::Host> named;
  for (const Record& record : message.records) {
    if (record.type != Type::address || !same_name(record.name, service.target)) continue;
    if (!named || record.address == sender) named = record.address;
  }
  return named.value_or(sender);
}

}  // namespace

std::vector<Found> browse(const Name& service, Duration time, const std::stop_token& stop) {
  // From a port of its own, so the answers come straight back.
  platform::MulticastSocket socket;
  const auto ask = [&](const Question& question) {
    for (const proto::Host& through : platform::all_interfaces())
      socket.send(encode({.questions = {question}}), {multicast_group, multicast_port}, through);
  };
  std::map<std::string, std::optional<proto::Endpoint>> instances;
  const LocalTime start = std::chrono::steady_clock::now();
  LocalTime ask_at = start;
  for (LocalTime now = start; now < start + time && !stop.stop_requested();
       now = std::chrono::steady_clock::now()) {
    if (now >= ask_at) {
      ask({service});
      ask_at = now + 1s;
    }
    const auto received = socket.receive(50ms);
    const auto message = received ? decode(received->bytes) : std::nullopt;
    if (!message || !message->is_response) continue;
    for (const Record& record : message->records) {
      if (record.type != Type::service || !is_instance(record.name, service) ||
          instances.size() == most_found)
        continue;
      auto& endpoint = instances[record.name.front()];
      if (!endpoint) endpoint = {host_of(record, *message, received->from.host), record.port};
    }
    for (const Record& record : message->records) {
      if (record.type == Type::pointer && is_instance(record.target, service) &&
          instances.size() < most_found && instances.try_emplace(record.target.front()).second) {
        ask({record.target, Type::service});
      }
    }
  }
  std::vector<Found> found;
  for (const auto& [name, endpoint] : instances) {
    if (endpoint) found.push_back({name, *endpoint});
  }
  return found;
}

}  // namespace tactus::dns
