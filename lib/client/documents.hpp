// Fetches the charts and divisions that timelines name, and keeps them by hash.
#pragma once

#include <deque>
#include <functional>

#include "lib/timeline/timeline.hpp"
#include "proto/messages.hpp"

namespace tactus {

/// Where fetched charts are kept between runs. Either function may be empty. What `read` gives is checked.
struct DocumentCache {
  std::function<proto::Bytes(std::uint64_t hash)> read;
  std::function<void(std::uint64_t hash, proto::ByteView bytes)> write;
};

/// Pure logic: it reads no clock. It fetches one document at a time, a window of chunks at a time, so the
/// daemon never sends faster than the link delivers.
class Documents {
 public:
  enum class Kind { chart, divisions };
  struct Document {
    std::uint64_t hash = 0;
    std::shared_ptr<const Chart> chart;  ///< Null, as are the divisions, if the document could not be read.
    std::uint64_t tempo_hash = 0;
    std::shared_ptr<const std::vector<Division>> divisions;
  };

  /// `own` divisions are added to the daemon's, and replace those of the same name.
  Documents(std::vector<Division> own, DocumentCache cache);

  /// Null if it is not here yet.
  const Document* find(std::uint64_t hash) const;
  const std::shared_ptr<const std::vector<Division>>& own_divisions() const { return own_; }

  /// Makes this the document to fetch; a hash of 0 for none. True if the cache had it.
  bool want(std::uint64_t hash, Kind kind);
  /// True if that completed the document.
  bool receive(const proto::Chunk& chunk);
  /// The request to send now, if any, without its token.
  std::optional<proto::Fetch> request(LocalTime now, Duration round_trip);
  std::optional<LocalTime> next_wake() const;

 private:
  struct Download {
    std::uint64_t hash = 0;
    Kind kind = Kind::chart;
    std::uint32_t size = 0;
    std::vector<proto::Bytes> chunks;  ///< Empty until the first tells the size.
    std::size_t missing = 0;
    std::size_t first_missing = 0;
    std::uint32_t last_asked = 0;
    LocalTime ask_at;
    int fruitless = 0;  ///< Requests since a chunk last came.
  };

  void keep(std::uint64_t hash, Kind kind, proto::ByteView bytes);

  std::shared_ptr<const std::vector<Division>> own_;
  DocumentCache cache_;
  std::deque<Document> held_;
  std::optional<Download> download_;
};

}  // namespace tactus
