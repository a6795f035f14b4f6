#include "lib/client/documents.hpp"

#include <algorithm>

#include "lib/timeline/division.hpp"
#include "lib/wire/chart_codec.hpp"
#include "lib/wire/tempo_codec.hpp"
#include "lib/wire/timeline_codec.hpp"

namespace tactus {

using namespace std::chrono_literals;

Documents::Documents(std::vector<Division> own, DocumentCache cache) : cache_(std::move(cache)) {
  check_divisions(own);
  if (!own.empty()) own_ = std::make_shared<const std::vector<Division>>(std::move(own));
}

const Documents::Document* Documents::find(std::uint64_t hash) const {
  const auto found = std::ranges::find(held_, hash, &Document::hash);
  return found == held_.end() ? nullptr : &*found;
}

bool Documents::want(std::uint64_t hash, Kind kind) {
  if (download_ && download_->hash == hash) return false;
  download_.reset();
  if (hash == 0) return false;
  if (const proto::Bytes bytes = cache_.read ? cache_.read(hash) : proto::Bytes{};
      proto::hash_of(bytes) == hash) {
    keep(hash, kind, bytes);
    return true;
  }
  download_ = Download{hash, kind};
  return false;
}

bool Documents::receive(const proto::Chunk& chunk) {
  if (!download_ || chunk.document != download_->hash || proto::hash_of(chunk.bytes) != chunk.hash)
    return false;
  Download& download = *download_;
  const std::size_t offset = chunk.index * proto::chunk_bytes;
  if (chunk.document_size > proto::max_document_bytes || offset >= chunk.document_size ||
      chunk.bytes.size() != std::min(proto::chunk_bytes, chunk.document_size - offset)) {
    return false;
  }
  if (download.size != chunk.document_size) {
    download.size = chunk.document_size;
    download.missing = (download.size + proto::chunk_bytes - 1) / proto::chunk_bytes;
    download.first_missing = 0;
    download.chunks.assign(download.missing, {});
  }
  if (!download.chunks[chunk.index].empty()) return false;
  download.chunks[chunk.index] = chunk.bytes;
  download.fruitless = 0;
  if (chunk.index == download.last_asked) download.ask_at = {};
  if (--download.missing > 0) return false;

  proto::Bytes bytes;
  bytes.reserve(download.size);
  for (const proto::Bytes& part : download.chunks) bytes.insert(bytes.end(), part.begin(), part.end());
  if (proto::hash_of(bytes) != download.hash) {
    download = Download{download.hash, download.kind};
    return false;
  }
  keep(download.hash, download.kind, bytes);
  if (cache_.write && download.kind == Kind::chart) cache_.write(download.hash, bytes);
  download_.reset();
  return true;
}

std::optional<proto::Fetch> Documents::request(LocalTime now, Duration round_trip) {
  if (!download_ || now < download_->ask_at) return std::nullopt;
  Download& download = *download_;
  const auto lacks = [&](std::size_t index) {
    return download.chunks.empty() || download.chunks[index].empty();
  };
  while (!lacks(download.first_missing)) ++download.first_missing;

  proto::Fetch fetch{.document = download.hash};
  const std::size_t end = download.chunks.empty() ? proto::max_fetch_chunks : download.chunks.size();
  for (std::size_t index = download.first_missing;
       index < end && fetch.chunks.size() < proto::max_fetch_chunks; ++index) {
    if (lacks(index)) fetch.chunks.push_back(static_cast<std::uint32_t>(index));
  }
  download.last_asked = fetch.chunks.back();
  // Loss is likelier than a busy daemon, so try a few times before backing off.
  download.ask_at = now + (round_trip * 3 / 2 + 20ms) * (1 << std::clamp(download.fruitless++ - 3, 0, 4));
  return fetch;
}

std::optional<LocalTime> Documents::next_wake() const {
  return download_ ? std::optional{download_->ask_at} : std::nullopt;
}

void Documents::keep(std::uint64_t hash, Kind kind, proto::ByteView bytes) {
  constexpr std::size_t most_held = 8;
  Document document{hash};
  if (kind == Kind::chart) {
    if (auto chart = wire::decode_chart(bytes)) {
      document.tempo_hash = wire::hash_of(chart->tempo);
      document.chart = std::make_shared<const Chart>(std::move(*chart));
    }
  } else if (auto divisions = wire::decode_divisions(bytes)) {
    if (own_) {
      std::erase_if(*divisions, [&](const Division& theirs) {
        return std::ranges::find(*own_, theirs.name, &Division::name) != own_->end();
      });
      divisions->insert(divisions->begin(), own_->begin(), own_->end());
    }
    document.divisions = std::make_shared<const std::vector<Division>>(std::move(*divisions));
  }
  if (held_.size() == most_held) {
    // The oldest that no timeline is using, if there is one.
    const auto idle =
        std::ranges::find_if(held_, [](const Document& old) { return old.chart.use_count() == 1; });
    held_.erase(idle == held_.end() ? held_.begin() : idle);
  }
  held_.push_back(std::move(document));
}

}  // namespace tactus
