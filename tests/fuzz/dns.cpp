// Whatever a neighbour multicasts is read without harm, and what was read can be written and read again.
#include "daemon/discovery/dns.hpp"

#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto message = tactus::dns::decode({data, size});
  if (!message) return 0;
  const auto again = tactus::dns::decode(tactus::dns::encode(*message));
  if (!again || again->records.size() != message->records.size()) std::abort();
  return 0;
}
