#include "daemon/server/chunk_sender.hpp"

namespace tactus {

void ChunkSender::ask(Subscriber& subscriber, std::shared_ptr<const Document> document,
                      std::span<const std::uint32_t> chunks) {
  subscriber.chunks.clear();
  for (const std::uint32_t index : chunks.first(std::min(chunks.size(), proto::max_fetch_chunks))) {
    if (index * proto::chunk_bytes < document->bytes.size()) subscriber.chunks.push_back(index);
  }
  std::ranges::reverse(subscriber.chunks);
  subscriber.document = std::move(document);
  if (!subscriber.in_chunk_queue) queue_.push_back({subscriber.peer.endpoint, subscriber.connection});
  subscriber.in_chunk_queue = true;
}

void ChunkSender::advance(Subscribers& subscribers, DaemonTime now, Datagrams& out) {
  // 16 MB a second at most.
  constexpr int chunks_at_once = 8;
  constexpr Duration rest = std::chrono::microseconds{500};
  if (queue_.empty() || now < send_at_) return;
  send_at_ = now + rest;
  for (int sent = 0; sent < chunks_at_once && !queue_.empty();) {
    const Turn turn = queue_.front();
    queue_.pop_front();
    Subscriber* subscriber = subscribers.find(turn.endpoint);
    if (!subscriber || subscriber->connection != turn.connection) continue;
    if (subscriber->chunks.empty()) {
      subscriber->in_chunk_queue = false;
      subscriber->document.reset();
      continue;
    }
    const Document& document = *subscriber->document;
    const std::uint32_t index = subscriber->chunks.back();
    subscriber->chunks.pop_back();
    const proto::ByteView from = proto::ByteView(document.bytes).subspan(index * proto::chunk_bytes);
    const proto::ByteView bytes = from.first(std::min(from.size(), proto::chunk_bytes));
    const proto::Chunk chunk{document.hash,
                             static_cast<std::uint32_t>(document.bytes.size()),
                             index,
                             proto::hash_of(bytes),
                             {bytes.begin(), bytes.end()}};
    out.push_back({subscriber->peer, proto::encode_message(chunk)});
    queue_.push_back(turn);
    ++sent;
  }
}

}  // namespace tactus
