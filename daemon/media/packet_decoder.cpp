#include "daemon/media/packet_decoder.hpp"

#include <fmt/core.h>
#include <tactus/error.hpp>

#include <array>
#include <bit>

#include "daemon/media/file_marks.hpp"

namespace tactus::media {
namespace {

/// Of one packet: 64 MB, or three minutes of stereo.
constexpr std::size_t most_packet_samples = 1 << 24;

const AVCodec* find_codec(AVCodecID id) {
  // FFmpeg's own decoder of Opus holds back some of a packet of speech, so that packets could not be counted.
  const AVCodec* codec = id == AV_CODEC_ID_OPUS ? av().avcodec_find_decoder_by_name("libopus") : nullptr;
  return codec ? codec : av().avcodec_find_decoder(id);
}

std::string codec_name(const AVCodecParameters& parameters) {
  if (parameters.codec_id != AV_CODEC_ID_NONE) return av().avcodec_get_name(parameters.codec_id);
  std::array<char, AV_FOURCC_MAX_STRING_SIZE> name{};
  return parameters.codec_tag > 0xffff ? av().av_fourcc_make_string(name.data(), parameters.codec_tag)
                                       : fmt::format("number {:#06x}", parameters.codec_tag);
}

template <class Sample>
void interleave(const AVFrame& frame, bool planar, float zero, float full, std::span<float> samples) {
  const auto channels = static_cast<std::size_t>(frame.ch_layout.nb_channels);
  const std::size_t step = planar ? 1 : channels;
  for (std::size_t channel = 0; channel < channels; ++channel) {
    const Sample* from =
        reinterpret_cast<const Sample*>(frame.extended_data[planar ? channel : 0]) + (planar ? 0 : channel);
    for (std::size_t i = 0; i < samples.size() / channels; ++i)
      samples[i * channels + channel] = (static_cast<float>(from[i * step]) - zero) * (1 / full);
  }
}

}  // namespace

void refuse_as_undecodable(const AVCodecParameters& parameters) {
  throw Error(fmt::format("its {} audio is damaged, or of a kind that this FFmpeg does not decode",
                          codec_name(parameters)));
}

PacketDecoder::PacketDecoder(const AVCodecParameters& parameters) {
  const AVCodec* codec = find_codec(parameters.codec_id);
  if (!codec)
    throw Error(fmt::format("this FFmpeg has no decoder for its codec, {}", codec_name(parameters)));
  context_ = own(av().avcodec_alloc_context3(codec));
  const int copied = av().avcodec_parameters_to_context(context_.get(), &parameters);
  context_->request_sample_fmt = codec->id == AV_CODEC_ID_OPUS ? AV_SAMPLE_FMT_FLT : AV_SAMPLE_FMT_NONE;
  context_->flags2 |= AV_CODEC_FLAG2_SKIP_MANUAL;
  context_->max_samples = most_packet_samples;
  // Its frames have checksums that can be trusted. Encoders of MP3 often get theirs wrong.
  if (codec->id == AV_CODEC_ID_FLAC) context_->err_recognition = AV_EF_CRCCHECK | AV_EF_EXPLODE;
  if (copied < 0 || av().avcodec_open2(context_.get(), codec, nullptr) < 0) refuse_as_undecodable(parameters);
}

bool PacketDecoder::decode(const AVPacket* packet) {
  samples_.clear();
  delay_ = 0;
  int result = av().avcodec_send_packet(context_.get(), packet);
  while (result >= 0) {
    result = av().avcodec_receive_frame(context_.get(), frame_.get());
    if (result >= 0) take_frame();
  }
  // What follows a good frame in its packet is a tag or padding.
  return !samples_.empty() || result == AVERROR(EAGAIN) || result == AVERROR_EOF;
}

void PacketDecoder::reset() { av().avcodec_flush_buffers(context_.get()); }

void PacketDecoder::take_frame() {
  const AVChannelLayout& layout = frame_->ch_layout;
  const std::size_t count = static_cast<std::size_t>(frame_->nb_samples) * layout.nb_channels;
  if (samples_.empty()) {
    // These two give any number of channels a layout, so stems have one too. Only 5.1 is likely to be meant.
    const bool is_implied =
        (context_->codec_id == AV_CODEC_ID_FLAC || context_->codec_id == AV_CODEC_ID_VORBIS) &&
        layout.nb_channels > 2 && layout.nb_channels != 6;
    shape_ = {frame_->sample_rate, layout.nb_channels,
              layout.order == AV_CHANNEL_ORDER_NATIVE && !is_implied ? layout.u.mask : 0};
    const AVFrameSideData* skip = av().av_frame_get_side_data(frame_.get(), AV_FRAME_DATA_SKIP_SAMPLES);
    if (skip && skip->size >= 4) delay_ = little_endian({reinterpret_cast<const char*>(skip->data), 4});
  }
  if (count == 0 || layout.nb_channels != shape_.channels || samples_.size() + count > most_packet_samples)
    return;
  samples_.resize(samples_.size() + count);
  const auto added = std::span(samples_).last(count);
  switch (frame_->format) {
    case AV_SAMPLE_FMT_U8: return interleave<std::uint8_t>(*frame_, false, 0x1p7F, 0x1p7F, added);
    case AV_SAMPLE_FMT_U8P: return interleave<std::uint8_t>(*frame_, true, 0x1p7F, 0x1p7F, added);
    case AV_SAMPLE_FMT_S16: return interleave<std::int16_t>(*frame_, false, 0, 0x1p15F, added);
    case AV_SAMPLE_FMT_S16P: return interleave<std::int16_t>(*frame_, true, 0, 0x1p15F, added);
    case AV_SAMPLE_FMT_S32: return interleave<std::int32_t>(*frame_, false, 0, 0x1p31F, added);
    case AV_SAMPLE_FMT_S32P: return interleave<std::int32_t>(*frame_, true, 0, 0x1p31F, added);
    case AV_SAMPLE_FMT_S64: return interleave<std::int64_t>(*frame_, false, 0, 0x1p63F, added);
    case AV_SAMPLE_FMT_S64P: return interleave<std::int64_t>(*frame_, true, 0, 0x1p63F, added);
    case AV_SAMPLE_FMT_FLT: return interleave<float>(*frame_, false, 0, 1, added);
    case AV_SAMPLE_FMT_FLTP: return interleave<float>(*frame_, true, 0, 1, added);
    case AV_SAMPLE_FMT_DBL: return interleave<double>(*frame_, false, 0, 1, added);
    case AV_SAMPLE_FMT_DBLP: return interleave<double>(*frame_, true, 0, 1, added);
    default: return;
  }
}

void add_channels(std::span<const float> samples, const SampleShape& from, std::span<float> into,
                  const SampleShape& to) {
  const auto add = [&](int source, int target) {
    if (target >= to.channels) return;
    for (std::size_t i = 0; i < samples.size() / from.channels; ++i)
      into[i * to.channels + target] += samples[i * from.channels + source];
  };
  const bool all_have_a_place =
      from.channels > 1 && from.speakers != 0 && (from.speakers & ~to.speakers) == 0;
  std::uint64_t rest = from.speakers;
  for (int channel = 0; channel < from.channels; ++channel, rest &= rest - 1) {
    const std::uint64_t speakers_before = (rest & (~rest + 1)) - 1;
    add(channel, all_have_a_place ? std::popcount(to.speakers & speakers_before) : channel);
  }
  if (from.channels == 1) add(0, 1);
}

}  // namespace tactus::media
