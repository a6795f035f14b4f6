#include <lo/lo.h>

#include <cstdlib>
#include <memory>

#include "proto/endpoint.hpp"
#include "proto/messages.hpp"
#include "proto/osc_pattern.hpp"
#include "tests/support/property.hpp"

using namespace tactus::proto;
using namespace std::string_view_literals;

namespace {

using LoMessage = std::unique_ptr<std::remove_pointer_t<lo_message>, decltype(&lo_message_free)>;

Bytes bytes_of(std::string_view text) { return {text.begin(), text.end()}; }

template <class Container>
Container any_bytes(int fewest, int lowest) {
  Container bytes(any_int(fewest, 13), 0);
  for (auto& byte : bytes) byte = static_cast<typename Container::value_type>(any_int(lowest, 255));
  return bytes;
}

OscMessage any_message() {
  OscMessage message{"/" + std::string(any_int(0, 9), 'a'), {}};
  for (int i = any_int(0, 9); i > 0; --i) {
    switch (any_int(0, 3)) {
      case 0: message.arguments.emplace_back(any_int(-32768, 32767) * 65536 + any_int(0, 65535)); break;
      case 1: message.arguments.emplace_back(static_cast<float>(any_int(-99999, 99999)) / 7); break;
      case 2: message.arguments.emplace_back(any_bytes<std::string>(0, 1)); break;
      default: message.arguments.emplace_back(any_bytes<Bytes>(1, 0));
    }
  }
  return message;
}

Bytes serialised(const LoMessage& message, const std::string& address) {
  Bytes bytes(lo_message_length(message.get(), address.c_str()));
  lo_message_serialise(message.get(), address.c_str(), bytes.data(), nullptr);
  return bytes;
}

Bytes encoded_by_liblo(const OscMessage& message) {
  const LoMessage built(lo_message_new(), lo_message_free);
  for (const OscArgument& argument : message.arguments) {
    if (const auto* whole = std::get_if<std::int32_t>(&argument)) lo_message_add_int32(built.get(), *whole);
    if (const auto* real = std::get_if<float>(&argument)) lo_message_add_float(built.get(), *real);
    if (const auto* text = std::get_if<std::string>(&argument))
      lo_message_add_string(built.get(), text->c_str());
    if (const auto* bytes = std::get_if<Bytes>(&argument)) {
      lo_blob blob = lo_blob_new(static_cast<std::int32_t>(bytes->size()), bytes->data());
      lo_message_add_blob(built.get(), blob);
      lo_blob_free(blob);
    }
  }
  return serialised(built, message.address);
}

Bytes bundle_of(const std::vector<Bytes>& elements) {
  Writer out;
  out.raw("#bundle\0"sv).u64(1);
  for (const Bytes& element : elements) out.count(element.size()).raw(element);
  return out.take();
}

std::variant<Message, Unread> sent(const Message& message) {
  return decode_message(decode(encode_message(message)).value());
}

std::optional<Unread> fault_of(const OscMessage& osc) {
  const auto result = decode_message(osc);
  return result.index() == 1 ? std::optional{std::get<Unread>(result)} : std::nullopt;
}

std::vector<Message> largest_of_each_message() {
  const Cookie cookie{1, 2, 3, 4, 5, 6, 7, 8};
  return {Ping{1, 2, cookie, {3, 4, 5}, true, 6, 7},
          Pong{1, 2, -3, 4, cookie, 5, 6, 7},
          Ack{1, {2, 3, 4}},
          Bye{UINT64_MAX},
          TimelineUpdate{1, 2, Bytes(1100, 3)},
          Fire{1, 2, Bytes(1000, 3)},
          Fetch{1, 2, std::vector<std::uint32_t>(max_fetch_chunks, 3)},
          Chunk{1, 2, 3, 4, Bytes(chunk_bytes, 5)},
          Request{1, 2, 3, Bytes(1100, 4), {5, 6}},
          Answer{1, 2, Answer::Outcome::working, 3, 4, Bytes(chunk_bytes, 5)}};
}

}  // namespace

TEST_CASE("liblo and Tactus write the same bytes and read each other's") {
  check_property([] {
    const OscMessage message = any_message();
    Bytes ours = encode(message);
    const Bytes theirs = encoded_by_liblo(message);
    RC_ASSERT(ours == theirs);
    RC_ASSERT((decode(theirs) == message));
    const LoMessage read(lo_message_deserialise(ours.data(), ours.size(), nullptr), lo_message_free);
    RC_ASSERT(static_cast<bool>(read));
    RC_ASSERT(serialised(read, message.address) == theirs);
  });
}

TEST_CASE("the wider types of other tools are narrowed, and an unknown one ends the arguments") {
  const LoMessage message(lo_message_new(), lo_message_free);
  lo_message_add_double(message.get(), 1.5);
  lo_message_add_double(message.get(), 1e300);
  lo_message_add_int64(message.get(), INT64_MIN);
  lo_message_add_true(message.get());
  lo_message_add_false(message.get());
  lo_message_add_symbol(message.get(), "name");
  lo_message_add_char(message.get(), 'c');
  lo_message_add_int32(message.get(), 7);
  const OscMessage expected{"/a", {1.5, 1e300, INT32_MIN, 1, 0, "name"}};
  CHECK(decode(serialised(message, "/a")) == expected);
}

TEST_CASE("odd but harmless messages are read") {
  CHECK(decode(bytes_of("/old\0\0\0\0"sv)) == OscMessage{"/old", {}});
  CHECK(decode(encode({"/a", {Bytes{}, 1}})) == OscMessage{"/a", {Bytes{}, 1}});
  CHECK(decode(encode({"/a", {std::string("be\0at"sv), 1}})) == OscMessage{"/a", {"be", 1}});
}

TEST_CASE("malformed datagrams are refused") {
  for (const std::string_view datagram :
       {""sv, "/abc"sv, "/a\0"sv, "abc\0,\0\0\0"sv, "/a\0\0i\0\0\0\0\0\0\1"sv, "/a\0\0,i\0\0"sv,
        "/a\0\0,s\0\0text"sv, "/a\0\0,b\0\0\0\0\0\5abcd"sv, "/a\0\0,b\0\0\xff\xff\xff\xff"sv, "#bundle\0"sv,
        "#bungle\0\0\0\0\0\0\0\0\1\0\0\0\4/a\0\0"sv, "#bundle\0\0\0\0\0\0\0\0\1\0\0\0\x08/a\0\0"sv}) {
    CAPTURE(bytes_of(datagram));
    CHECK(!decode(bytes_of(datagram)));
    CHECK(decode_packet(bytes_of(datagram)).empty());
  }
  CHECK(decode(encode({"/a", {Bytes(max_datagram - 12)}})));
  CHECK(!decode(encode({"/a", {Bytes(max_datagram - 11)}})));
}

TEST_CASE("a message that is cut short is refused, and a damaged one is refused or read as a valid one") {
  check_property([] {
    OscMessage message = any_message();
    message.arguments.emplace_back(1);
    Bytes bytes = encode(message);
    const std::size_t address_bytes = message.address.size() / 4 * 4 + 4;
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      RC_ASSERT(decode(Bytes(bytes.data(), bytes.data() + size)).has_value() == (size == address_bytes));
    }
    bytes[any_int(0, static_cast<int>(bytes.size()) - 1)] = static_cast<std::uint8_t>(any_int(0, 255));
    if (const auto damaged = decode(bytes))
      RC_ASSERT(encode(decode(encode(*damaged)).value()) == encode(*damaged));
  });
}

TEST_CASE("bundles are unpacked in order, or not at all") {
  const OscMessage first{"/first", {1}};
  const OscMessage second{"/second", {"two"}};
  CHECK(decode_packet(encode(first)) == std::vector{first});
  CHECK(decode_packet(bundle_of({bundle_of({encode(first)}), encode(second)})) == std::vector{first, second});
  CHECK(decode_packet(bundle_of({encode(first), bytes_of("junk")})).empty());
}

TEST_CASE("every message fits a datagram, is OSC to liblo and comes back the same") {
  REQUIRE(largest_of_each_message().size() == std::variant_size_v<Message>);
  for (const Message& message : largest_of_each_message()) {
    CAPTURE(message.index());
    Bytes bytes = encode_message(message);
    REQUIRE(bytes.size() <= max_datagram);
    CHECK(LoMessage(lo_message_deserialise(bytes.data(), bytes.size(), nullptr), lo_message_free));
    CHECK(encode_message(std::get<Message>(sent(message))) == bytes);
  }
  CHECK(std::get<Pong>(std::get<Message>(sent(Pong{.received = -3}))).received == -3);
  CHECK(encode_message(Ping{}).size() >= encode_message(Pong{}).size());
  CHECK(encode_message(Bye{0x0102030405060708}) ==
        bytes_of("/tactus/bye\0,ib\0\0\0\0\1\0\0\0\x08\1\2\3\4\5\6\7\x08"sv));
}

TEST_CASE("messages may grow, and each kind of unreadable one is told apart") {
  for (const Message& message : largest_of_each_message()) {
    CAPTURE(message.index());
    OscMessage osc = decode(encode_message(message)).value();
    osc.arguments.emplace_back("later");
    auto& body = std::get<Bytes>(osc.arguments[1]);
    body.push_back(9);
    CHECK(encode_message(std::get<Message>(decode_message(osc))) == encode_message(message));
    body.resize(body.size() - 2);
    CHECK(fault_of(osc) == Unread::malformed);
    osc.arguments[0] = version + 1;
    CHECK(fault_of(osc) == Unread::other_version);
    osc.arguments.clear();
    CHECK(fault_of(osc) == Unread::malformed);
  }
  CHECK(fault_of({"/tactus/later", {version, Bytes(8)}}) == Unread::unknown_address);
}

TEST_CASE("a request's signature covers every other field") {
  const Bytes signed_bytes = Request{1, 2, 3, {4}}.signed_bytes();
  CHECK(Request{1, 2, 3, {4}, {5}}.signed_bytes() == signed_bytes);
  for (const Request& other :
       {Request{0, 2, 3, {4}}, Request{1, 0, 3, {4}}, Request{1, 2, 0, {4}}, Request{1, 2, 3, {0}}}) {
    CHECK(other.signed_bytes() != signed_bytes);
  }
}

TEST_CASE("hosts and subnets") {
  CHECK(Host::v4(127, 1, 2, 3).is_loopback());
  CHECK(!Host::v4(10, 0, 0, 1).is_loopback());
  CHECK(Host{}.is_any());
  const Subnet subnet{Host::v4(192, 168, 16, 0), 96 + 20};
  CHECK(subnet.contains(Host::v4(192, 168, 31, 255)));
  CHECK(!subnet.contains(Host::v4(192, 168, 32, 0)));
}

TEST_CASE("address patterns match as OSC 1.0 has them") {
  for (const char* pattern :
       {"/a/stop", "/?/stop", "/*/*", "/a/s*p", "/a/*stop*", "/a/[r-t]top", "/a/[!a-c]top", "/a/[s-]top",
        "/a/{play,stop}", "/a/st{,o}p", "/a/{s,st}{top,x}"})
    CHECK(matches(pattern, "/a/stop"));
  for (const char* pattern : {"/*", "/a?stop", "/a/sto", "/a/stop?", "/a/[!s]top", "/a[!x]stop", "/a/{stop",
                              "/a/[stop", "/{a/stop}", "/a/[]stop", ""})
    CHECK(!matches(pattern, "/a/stop"));
  CHECK(matches("/a/[a-\xff]top", "/a/stop"));
  CHECK(!matches("/a/[\x80-z]top", "/a/stop"));
  CHECK(!matches("/" + std::string(1000, '*') + "x", "/" + std::string(60, 'a')));
}
