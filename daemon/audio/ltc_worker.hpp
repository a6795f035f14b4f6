#pragma once

#include <thread>

#include "daemon/audio/ltc_decoder.hpp"
#include "daemon/audio/stream.hpp"

namespace tactus {

/// The thread that reads LTC from one stream, whose frame 0 is at `origin`. `deliver` is called on it.
inline std::jthread start_ltc_worker(std::shared_ptr<Stream> stream, StreamTime origin,
                                     std::function<void(std::vector<LtcFrame>)> deliver) {
  return std::jthread(
      [stream = std::move(stream), origin, deliver = std::move(deliver)](const std::stop_token& stop) {
        LtcDecoder decoder(stream->layout().rate);
        // The callback may not wake another thread.
        for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds{4})) {
          std::vector<LtcFrame> frames;
          for (InputBlock block; stream->input().pop(block);)
            decoder.feed(block.frame, std::span(block.samples).first(block.count), origin, frames);
          if (!frames.empty()) deliver(std::move(frames));
        }
      });
}

}  // namespace tactus
