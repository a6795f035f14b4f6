// Whatever decodes must encode to bytes that decode to the same again.
#include <cstdlib>

#include "proto/messages.hpp"

using namespace tactus::proto;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  for (const OscMessage& osc : decode_packet({data, size})) {
    const Bytes bytes = encode(osc);
    if (bytes.size() <= max_datagram && encode(decode(bytes).value()) != bytes) std::abort();
    const auto decoded = decode_message(osc);
    if (const auto* message = std::get_if<Message>(&decoded)) {
      const Bytes again = encode_message(*message);
      if (again.size() <= max_datagram &&
          encode_message(std::get<Message>(decode_message(decode(again).value()))) != again)
        std::abort();
    }
  }
  return 0;
}
