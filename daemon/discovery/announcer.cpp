#include "daemon/discovery/announcer.hpp"

#include <algorithm>
#include <utility>

#include "daemon/discovery/browse.hpp"
#include "daemon/platform/machine.hpp"
#include "lib/platform/crypto.hpp"

namespace tactus::dns {
namespace {

using namespace std::chrono_literals;

constexpr std::uint32_t usual_life = 120;
/// For an asker that does not listen to the group, and would never hear a goodbye.
constexpr std::uint32_t short_life = 10;
constexpr int most_answers_a_second = 20;

const Name all_services{"_services", "_dns-sd", "_udp", "local"};

}  // namespace

Announcer::Announcer(const proto::Endpoint& local) : local_(local), instance_(tactus_service) {
  // Two machines may have one name, so these have a number that spares the probing for a free one.
  const std::string number = std::to_string(platform::random_id() % 900'000 + 100'000);
  const std::string machine = platform::machine_name();
  instance_.insert(
      instance_.begin(),
      "Tactus on " + machine.substr(0, std::min<std::size_t>(machine.find('.'), 40)) + " (" + number + ")");
  host_ = {"tactus-" + number, "local"};
  thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

std::vector<proto::Host> Announcer::interfaces() const {
  return local_.host.is_any() ? platform::all_interfaces() : std::vector{local_.host};
}

std::vector<Record> Announcer::records(const std::vector<proto::Host>& addresses,
                                       std::uint32_t seconds_to_live) const {
  std::vector<Record> all{{tactus_service, Type::pointer, seconds_to_live, instance_},
                          {instance_, Type::service, seconds_to_live, host_, local_.port},
                          {instance_, Type::text, seconds_to_live}};
  for (const proto::Host& address : addresses)
    all.push_back(
        {.name = host_, .type = Type::address, .seconds_to_live = seconds_to_live, .address = address});
  return all;
}

void Announcer::announce(std::uint32_t seconds_to_live) {
  for (const proto::Host& through : interfaces_) {
    Message message{.is_response = true, .records = records({through}, seconds_to_live)};
    if (seconds_to_live > 0)
      message.records.push_back({all_services, Type::pointer, seconds_to_live, tactus_service});
    socket_.send(encode(message), {multicast_group, multicast_port}, through);
  }
}

bool Announcer::answer(const platform::MulticastSocket::Received& query) {
  std::optional<Message> message = decode(query.bytes);
  if (!message || message->is_response) return false;
  const auto question = std::ranges::find_if(message->questions, [&](const Question& asked) {
    return same_name(asked.name, tactus_service) || same_name(asked.name, instance_) ||
           same_name(asked.name, host_) || same_name(asked.name, all_services);
  });
  if (question == message->questions.end()) return false;
  if (query.from.port == multicast_port) return owes_announcement_ = true;

  // Only a neighbour is answered, so that a forged query cannot aim the answer at a far network.
  std::vector<proto::Host> near = interfaces_;
  std::erase_if(near, [&](const proto::Host& own) { return own.bytes[12] != query.from.host.bytes[12]; });
  if (near.empty()) return false;
  socket_.send(encode({message->id, true, {*question}, records(near, short_life)}), query.from);
  return true;
}

void Announcer::run(const std::stop_token& stop) {
  LocalTime second_ends;
  LocalTime announced;
  int answers = 0;
  for (int repeats = 0; !stop.stop_requested();) {
    const LocalTime now = std::chrono::steady_clock::now();
    if (now >= second_ends) {
      second_ends = now + 1s;
      answers = 0;
      // A cable may be plugged in after the start.
      if (const auto present = interfaces(); std::exchange(interfaces_, present) != present) repeats = 2;
      for (const proto::Host& through : interfaces_) socket_.join(multicast_group, through);
    }
    // No record may be multicast more than once a second.
    if ((owes_announcement_ || repeats > 0) && now - announced >= 1s) {
      announce(usual_life);
      announced = now;
      owes_announcement_ = false;
      repeats = std::max(repeats - 1, 0);
    }
    const auto query = socket_.receive(100ms);
    if (query && answers < most_answers_a_second && answer(*query)) ++answers;
  }
  announce(0);
}

}  // namespace tactus::dns
