#include "daemon/media/demuxer.hpp"

#include <fmt/core.h>
#include <tactus/error.hpp>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <utility>

#include "lib/text/words.hpp"

namespace tactus::media {
namespace {

/// FFmpeg goes back and forth over 64 KB as it looks for an MP3's first frame.
constexpr int input_buffer_bytes = 96 << 10;
/// A parser gathers all that lies between two frames, however much that is.
constexpr std::int64_t most_between_bare_frames = 256 << 10;
/// A list of names that allows nothing.
constexpr const char* nothing = "none";

int refuse_to_open(AVFormatContext* /*context*/, AVIOContext** /*opened*/, const char* /*url*/, int /*flags*/,
                   AVDictionary** /*options*/) {
  return AVERROR(EPERM);
}

std::string why_unreadable(const Container& container) {
  if (container.is("mov"))
    return "the MP4 file's index is missing or damaged: it was cut short, or its recording was never "
           "finished";
  std::string_view name = container.format->name;
  return fmt::format("its {} header is damaged or cut short, or of a kind that FFmpeg does not read",
                     take_until(name, ','));
}

}  // namespace

ByteInput::ByteInput(const platform::HeldFile& file, std::vector<ByteRange> ranges)
    : file_(file), ranges_(std::move(ranges)) {
  for (const ByteRange& range : ranges_) starts_.push_back(starts_.back() + range.size());
  context_ = own(av().avio_alloc_context(
      static_cast<unsigned char*>(av().av_malloc(input_buffer_bytes)), input_buffer_bytes, 0, this,
      [](void* self, std::uint8_t* bytes, int count) {
        return static_cast<ByteInput*>(self)->read(
            {reinterpret_cast<char*>(bytes), static_cast<std::size_t>(count)});
      },
      nullptr,
      [](void* self, std::int64_t offset, int from) {
        return static_cast<ByteInput*>(self)->seek(offset, from);
      }));
}

int ByteInput::read(std::span<char> bytes) {
  if (offset_ >= size() || allowed_ <= 0) return AVERROR_EOF;
  const auto index = std::ranges::upper_bound(starts_, offset_) - starts_.begin() - 1;
  const std::int64_t count =
      file_.read(ranges_[index].begin + offset_ - starts_[index],
                 bytes.first(std::min<std::int64_t>(std::ssize(bytes), starts_[index + 1] - offset_)));
  offset_ += count;
  allowed_ -= count;
  return count > 0 ? static_cast<int>(count) : AVERROR_EOF;
}

std::int64_t ByteInput::seek(std::int64_t offset, int from) {
  if ((from & AVSEEK_SIZE) != 0) return size();
  // FFmpeg turns every other kind into this one, as long as it is told the size.
  if ((from & ~AVSEEK_FORCE) != SEEK_SET || offset < 0) return AVERROR(EINVAL);
  return offset_ = offset;
}

bool Container::is(std::initializer_list<std::string_view> names) const {
  std::string_view own_names = format->name;
  return is_one_of(take_until(own_names, ','), names);
}

const AVInputFormat* probe_format(const platform::HeldFile& file, ByteRange range,
                                  const std::string& extension) {
  const ByteInput input(file, {range});
  const AVInputFormat* format = nullptr;
  const int score =
      av().av_probe_input_buffer2(input.context(), &format, extension.c_str(), nullptr, 0, most_leading_junk);
  return score > AVPROBE_SCORE_RETRY || !extension.empty() ? format : nullptr;
}

Demuxer::Demuxer(const platform::HeldFile& file, const Container& container)
    : is_bare_(container.is("mp3") || container.is("aac")), input_(file, container.ranges) {
  AVFormatContext* context = own(av().avformat_alloc_context()).release();
  context->pb = input_.context();
  // Demuxers reach for other things in two ways: through this callback, or by a protocol of the list.
  context->io_open = refuse_to_open;
  context->protocol_whitelist = av().av_strdup(nothing);
  context->codec_whitelist = av().av_strdup(nothing);
  context->max_index_size = 256 << 10;
  // Its demuxer gives whole frames, and its parser would misstate their offsets after junk.
  if (container.is("aac")) context->flags |= AVFMT_FLAG_NOPARSE | AVFMT_FLAG_NOFILLIN;
  // Looking for DTS in a WAV file takes longer than decoding a whole keysound.
  if (container.is("wav")) context->max_probe_packets = size() < (4 << 20) ? 1 : 8;
  if (av().avformat_open_input(&context, "", container.format, nullptr) < 0)
    throw Error(why_unreadable(container));
  context_.reset(context);
  if ((context->ctx_flags & AVFMTCTX_NOHEADER) != 0) av().avformat_find_stream_info(context, nullptr);
  choose_streams();
}

void Demuxer::choose_streams() {
  const auto rank = [](const AVStream& stream) {
    return std::pair{av().avcodec_find_decoder(stream.codecpar->codec_id) != nullptr,
                     (stream.disposition & AV_DISPOSITION_DEFAULT) != 0};
  };
  for (AVStream* stream : std::span(context_->streams, context_->nb_streams)) {
    stream->discard = AVDISCARD_ALL;
    const AVMediaType type = stream->codecpar->codec_type;
    if (type == AVMEDIA_TYPE_AUDIO && (!stream_ || rank(*stream) > rank(*stream_))) stream_ = stream;
    if (type == AVMEDIA_TYPE_VIDEO && !picture_ && (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) == 0)
      picture_ = stream;
  }
  if (!stream_) throw Error(picture_ ? "it has a picture, but no audio stream" : "it has no audio stream");
  stream_->discard = AVDISCARD_DEFAULT;
  if (picture_) picture_->discard = AVDISCARD_DEFAULT;
}

bool Demuxer::read_packet() {
  // After damage a demuxer can fail many times, and still find its way on.
  for (std::int64_t failed_at = -1;;) {
    av().av_packet_unref(packet_.get());
    if (is_bare_) input_.allow(most_between_bare_frames);
    const int result = av().av_read_frame(context_.get(), packet_.get());
    if (result >= 0 && packet_->stream_index == stream_->index && packet_->size > 0) return true;
    if (result >= 0) {
      note_picture();
      continue;
    }
    const std::int64_t offset = context_->pb->pos - (context_->pb->buf_end - context_->pb->buf_ptr);
    if (result == AVERROR_EOF || offset >= size() || offset <= std::exchange(failed_at, offset)) return false;
  }
}

void Demuxer::note_picture() {
  if (!picture_ || packet_->stream_index != picture_->index || (packet_->flags & AV_PKT_FLAG_DISCARD) != 0)
    return;
  picture_->discard = AVDISCARD_ALL;
  const std::int64_t time = packet_->pts != AV_NOPTS_VALUE ? packet_->pts : packet_->dts;
  if (!picture_seconds_ && time != AV_NOPTS_VALUE)
    picture_seconds_ = static_cast<double>(time) * av_q2d(picture_->time_base);
}

const AVPacket* Demuxer::next() {
  if (!read_packet()) return nullptr;
  if (!marks_are_times_) marks_are_times_ = packet_->pos < 0;
  const std::int64_t mark = *marks_are_times_ ? packet_->dts : packet_->pos;
  place_ = mark > place_.mark ? PacketPlace{mark, 0} : PacketPlace{place_.mark, place_.index + 1};
  return packet_.get();
}

void Demuxer::seek_byte(std::int64_t offset) {
  av().av_seek_frame(context_.get(), stream_->index, offset, AVSEEK_FLAG_BYTE);
  place_ = {};
}

void Demuxer::seek_time(std::int64_t timestamp) {
  // A film has an index only of its pictures.
  AVStream& by = picture_ ? *picture_ : *stream_;
  const double scaled = static_cast<double>(timestamp) * av_q2d(stream_->time_base) / av_q2d(by.time_base);
  // A file with no index is read up to there, in search of them.
  const AVDiscard discard = std::exchange(by.discard, AVDISCARD_DEFAULT);
  av().av_seek_frame(context_.get(), by.index, &by == stream_ ? timestamp : std::llround(scaled),
                     AVSEEK_FLAG_BACKWARD);
  by.discard = discard;
  place_ = {};
}

void Demuxer::seek(PacketPlace place, std::int64_t timestamp) {
  // These find their footing at any byte, and would have to search for a time.
  if (is({"aac", "ac3", "eac3", "mp3", "mpeg", "mpegts", "ogg"})) {
    seek_byte(place.mark);
  } else if (timestamp != AV_NOPTS_VALUE) {
    seek_time(timestamp);
  }
}

}  // namespace tactus::media
