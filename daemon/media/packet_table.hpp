// Where an MP4 file's packets are, as its demuxer gave them. For two hours that demuxer holds 10 to 20 MB,
// and each reader would need its own; this holds 2.5 MB for all.
#pragma once

#include <deque>
#include <memory>

#include "daemon/media/packet_source.hpp"
#include "lib/platform/held_file.hpp"

namespace tactus::media {

class PacketTable {
 public:
  explicit PacketTable(const AVCodecParameters& codec);

  /// Gives the packet's place in the table. Throws `Error` if it is too large.
  PacketPlace add(const AVPacket& packet);
  /// Thread-safe. This and `file` must outlive it.
  std::unique_ptr<PacketSource> open(const platform::HeldFile& file) const;

 private:
  class Reader;
  struct Entry {
    std::uint64_t offset : 40;
    std::uint64_t size : 24;
  };

  Owned<AVCodecParameters> codec_ = own(av().avcodec_parameters_alloc());
  std::deque<Entry> entries_;
};

}  // namespace tactus::media
