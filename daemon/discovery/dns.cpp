#include "daemon/discovery/dns.hpp"

#include <algorithm>

#include "lib/text/words.hpp"

namespace tactus::dns {
namespace {

constexpr std::uint16_t internet = 1;
constexpr std::uint16_t replaces_cache = 0x8000;
constexpr std::size_t longest_label = 63;

void put_string(proto::Writer& out, std::string_view text) {
  out.u8(static_cast<std::uint8_t>(text.size())).raw(text);
}

void put_name(proto::Writer& out, const Name& name) {
  for (const std::string& label : name) put_string(out, std::string_view(label).substr(0, longest_label));
  out.u8(0);
}

proto::Bytes data_of(const Record& record) {
  proto::Writer out;
  if (record.type == Type::address) out.raw(proto::ByteView(record.address.bytes).last(4));
  // Each service must have a text, which may be one empty string.
  if (record.type == Type::text) put_string(out, "");
  if (record.type == Type::service) out.u16(0).u16(0).u16(record.port);
  if (record.type == Type::service || record.type == Type::pointer) put_name(out, record.target);
  return out.take();
}

/// Reading past the end gives zeros and clears `ok`.
struct Cursor {
  proto::ByteView bytes;
  std::size_t at = 0;
  bool ok = true;

  std::uint32_t number(int size) {
    std::uint32_t value = 0;
    for (; size > 0; --size) {
      ok = ok && at < bytes.size();
      value = value << 8 | (ok ? bytes[at++] : 0);
    }
    return value;
  }
  std::uint16_t u16() { return static_cast<std::uint16_t>(number(2)); }

  std::string string(std::size_t size) {
    ok = ok && at + size <= bytes.size();
    if (!ok) return {};
    at += size;
    return {bytes.begin() + static_cast<std::ptrdiff_t>(at - size),
            bytes.begin() + static_cast<std::ptrdiff_t>(at)};
  }

  Name name() {
    constexpr int most_steps = 128;
    Name labels;
    std::optional<std::size_t> goes_on_at;
    for (int steps = 0; ok; ++steps) {
      const std::uint32_t size = number(1);
      if (size == 0) break;
      if (size <= longest_label) {
        labels.push_back(string(size));
      } else {
        // The rest of it stands elsewhere.
        const std::size_t place = (size & longest_label) << 8 | number(1);
        goes_on_at = goes_on_at.value_or(at);
        at = place;
      }
      ok = ok && steps < most_steps;
    }
    at = goes_on_at.value_or(at);
    return labels;
  }

  Record record() {
    Record record{name(), static_cast<Type>(u16())};
    u16();
    record.seconds_to_live = number(4);
    const std::size_t size = u16();
    const std::size_t end = at + size;
    if (record.type == Type::address && size == 4) {
      record.address = proto::Host::v4(0, 0, 0, 0);
      for (std::uint8_t& byte : std::span(record.address.bytes).last(4))
        byte = static_cast<std::uint8_t>(number(1));
    }
    if (record.type == Type::service) {
      number(4);
      record.port = u16();
    }
    if (record.type == Type::service || record.type == Type::pointer) record.target = name();
    ok = ok && end <= bytes.size();
    at = end;
    return record;
  }
};

}  // namespace

bool same_name(const Name& a, const Name& b) { return std::ranges::equal(a, b, same_word); }

proto::Bytes encode(const Message& message) {
  constexpr std::uint16_t authoritative_response = 0x8400;
  proto::Writer out;
  out.u16(message.id).u16(message.is_response ? authoritative_response : 0);
  out.u16(static_cast<std::uint16_t>(message.questions.size()))
      .u16(static_cast<std::uint16_t>(message.records.size()))
      .u32(0);
  for (const Question& question : message.questions) {
    put_name(out, question.name);
    out.u16(static_cast<std::uint16_t>(question.type)).u16(internet);
  }
  for (const Record& record : message.records) {
    const proto::Bytes data = data_of(record);
    // Other daemons have pointers of the same name.
    const bool is_own = record.type != Type::pointer && message.questions.empty();
    put_name(out, record.name);
    out.u16(static_cast<std::uint16_t>(record.type)).u16(is_own ? internet | replaces_cache : internet);
    out.u32(record.seconds_to_live).u16(static_cast<std::uint16_t>(data.size())).raw(data);
  }
  return out.take();
}

std::optional<Message> decode(proto::ByteView bytes) {
  Cursor in{bytes};
  Message message{in.u16(), in.u16() >> 15 != 0};
  const int questions = in.u16();
  int records = 0;
  for (int section = 0; section < 3; ++section) records += in.u16();
  for (int i = 0; i < questions && in.ok; ++i) {
    message.questions.push_back({in.name(), static_cast<Type>(in.u16())});
    in.u16();
  }
  for (int i = 0; i < records && in.ok; ++i) message.records.push_back(in.record());
  return in.ok ? std::optional{std::move(message)} : std::nullopt;
}

}  // namespace tactus::dns
