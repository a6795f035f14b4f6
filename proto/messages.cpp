#include "proto/messages.hpp"

#include <algorithm>

namespace tactus::proto {
namespace {

// Each message lists its fields once, and these two walk the list to write it or to read it.

struct Packer {
  Writer out;

  void field(bool value) { out.u8(value ? 1 : 0); }
  void field(std::uint8_t value) { out.u8(value); }
  void field(Answer::Outcome value) { out.u8(static_cast<std::uint8_t>(value)); }
  void field(std::uint32_t value) { out.u32(value); }
  void field(std::uint64_t value) { out.u64(value); }
  void field(std::int64_t value) { out.i64(value); }
  void field(const Holdings& value) { (*this)(value.boot, value.revision, value.next_cue); }
  template <std::size_t size>
  void field(const std::array<std::uint8_t, size>& value) {
    out.raw(value);
  }
  void field(const Bytes& value) { out.count(value.size()).raw(value); }
  void field(const std::vector<std::uint32_t>& values) {
    out.count(values.size());
    for (const std::uint32_t value : values) out.u32(value);
  }
  void operator()(const auto&... fields) { (field(fields), ...); }
  void if_present(const auto& value) { field(value); }
};

struct Unpacker {
  Reader in;

  void field(bool& value) { value = in.u8() != 0; }
  void field(std::uint8_t& value) { value = in.u8(); }
  void field(Answer::Outcome& value) {
    value = static_cast<Answer::Outcome>(in.u8());
    in.require(value <= Answer::Outcome::working);
  }
  void field(std::uint32_t& value) { value = in.u32(); }
  void field(std::uint64_t& value) { value = in.u64(); }
  void field(std::int64_t& value) { value = in.i64(); }
  void field(Holdings& value) { (*this)(value.boot, value.revision, value.next_cue); }
  template <std::size_t size>
  void field(std::array<std::uint8_t, size>& value) {
    std::ranges::copy(in.raw(size), value.begin());
  }
  void field(Bytes& value) {
    const ByteView bytes = in.raw(in.count(1));
    value.assign(bytes.begin(), bytes.end());
  }
  void field(std::vector<std::uint32_t>& values) {
    values.resize(in.count(4));
    for (std::uint32_t& value : values) value = in.u32();
  }
  void operator()(auto&... fields) { (field(fields), ...); }
  void if_present(auto& value) {
    if (!in.rest().empty()) field(value);
  }
};

template <class Type>
void walk(auto& visit, Type& m) {
  using Plain = std::remove_const_t<Type>;
  if constexpr (std::is_same_v<Plain, Ping>) {
    visit(m.token, m.nonce, m.cookie, m.holdings, m.wants_timeline, m.round_trip_us, m.uncertainty_us);
    visit.if_present(m.age_ms);
  } else if constexpr (std::is_same_v<Plain, Pong>) {
    visit(m.boot, m.nonce, m.received, m.sent, m.cookie, m.connection, m.next_cue, m.pace_ms, m.oldest_epoch,
          m.owed_from);
  } else if constexpr (std::is_same_v<Plain, Ack>) {
    visit(m.token, m.holdings);
  } else if constexpr (std::is_same_v<Plain, Bye>) {
    visit(m.token);
  } else if constexpr (std::is_same_v<Plain, TimelineUpdate>) {
    visit(m.boot, m.prior, m.timeline);
  } else if constexpr (std::is_same_v<Plain, Fire>) {
    visit(m.boot, m.serial, m.cue);
  } else if constexpr (std::is_same_v<Plain, Fetch>) {
    visit(m.token, m.document, m.chunks);
  } else if constexpr (std::is_same_v<Plain, Chunk>) {
    visit(m.document, m.document_size, m.index, m.hash, m.bytes);
  } else if constexpr (std::is_same_v<Plain, Request>) {
    visit(m.boot, m.connection, m.counter, m.command, m.mac);
  } else {
    visit(m.connection, m.counter, m.outcome, m.part, m.parts, m.text);
  }
}

template <std::size_t index = 0>
std::variant<Message, Unread> decode_as(const OscMessage& osc) {
  if constexpr (index == std::variant_size_v<Message>) {
    return Unread::unknown_address;
  } else {
    using Type = std::variant_alternative_t<index, Message>;
    if (osc.address != Type::address) return decode_as<index + 1>(osc);
    const auto* their_version = osc.get<std::int32_t>(0);
    if (their_version && *their_version != version) return Unread::other_version;
    const auto* body = osc.get<Bytes>(1);
    if (!their_version || !body) return Unread::malformed;
    Unpacker unpacker{Reader(*body)};
    Type message;
    walk(unpacker, message);
    if (!unpacker.in.ok()) return Unread::malformed;
    return Message{std::move(message)};
  }
}

}  // namespace

Bytes Request::signed_bytes() const {
  Packer packer;
  packer(boot, connection, counter, command);
  return packer.out.take();
}

Bytes encode_message(const Message& message) {
  return std::visit(
      [](const auto& body) {
        Packer packer;
        walk(packer, body);
        OscMessage osc{std::string(body.address), {version}};
        osc.arguments.emplace_back(packer.out.take());
        // A stranger gets no reply larger than its request, so a ping leaves room for the pong to grow.
        if (body.address == Ping::address) osc.arguments.emplace_back(Bytes(32));
        return encode(osc);
      },
      message);
}

std::variant<Message, Unread> decode_message(const OscMessage& osc) { return decode_as(osc); }

}  // namespace tactus::proto
