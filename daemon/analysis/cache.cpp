#include "daemon/analysis/cache.hpp"

#include <fmt/core.h>
#include <tactus/error.hpp>

#include "daemon/detection/networks/weights.hpp"
#include "daemon/media/audio_file.hpp"
#include "daemon/platform/folders.hpp"
#include "lib/files/files.hpp"
#include "lib/platform/disk.hpp"
#include "lib/platform/path.hpp"
#include "lib/time/text.hpp"
#include "lib/wire/tempo_codec.hpp"

namespace tactus {
namespace {

namespace fs = std::filesystem;

/// Rises when an entry's layout or the decoder changes.
constexpr std::uint32_t cache_version = 5;
constexpr std::size_t largest_entry_mebibytes = 16;

/// Changes with the file and with the weights.
std::uint64_t stamp_of(platform::DiskVersion audio) {
  return proto::hash_of(proto::Writer()
                            .u32(cache_version)
                            .u64(proto::hash_of(detect::frame_weights()))
                            .u64(proto::hash_of(detect::beat_weights()))
                            .i64(audio.bytes)
                            .u64(audio.written)
                            .take());
}

/// A checksum, then the stamp, whether there is a beat, and the analysis.
std::string encode(std::uint64_t stamp, const std::optional<Analysis>& analysis) {
  proto::Writer out;
  out.u64(stamp).u8(analysis ? 1 : 0);
  if (analysis) {
    wire::write_tempo_map(out, analysis->tempo);
    out.i64(analysis->first_beat).i64(analysis->last_beat).f64(analysis->confidence);
    for (const SongSection& section : analysis->sections) {
      out.i64(section.bar).u8(static_cast<std::uint8_t>(section.in_phrase)).u8(section.starts_song ? 1 : 0);
      out.u8(static_cast<std::uint8_t>(section.signal.value_or(MusicSignal::section))).f64(section.energy);
    }
  }
  const proto::Bytes body = out.take();
  const proto::Bytes entry = proto::Writer().u64(proto::hash_of(body)).raw(body).take();
  return {entry.begin(), entry.end()};
}

bool decode(const fs::path& entry, std::uint64_t stamp, std::optional<Analysis>& analysis) {
  proto::Bytes bytes;
  try {
    bytes = proto::Writer().raw(read_file(entry, largest_entry_mebibytes)).take();
  } catch (const Error&) {
    return false;
  }
  proto::Reader in(bytes);
  const std::uint64_t checksum = in.u64();
  if (checksum != proto::hash_of(in.rest()) || in.u64() != stamp) return false;
  if (in.u8() != 0) analysis = Analysis{wire::read_tempo_map(in), in.i64(), in.i64(), in.f64()};
  while (analysis && in.ok() && !in.rest().empty()) {
    SongSection section{in.i64(), in.u8(), in.u8() != 0, static_cast<MusicSignal>(in.u8()), in.f64()};
    if (section.signal >= MusicSignal::section) section.signal.reset();
    analysis->sections.push_back(section);
  }
  return in.ok();
}

}  // namespace

fs::path analysis_cache_folder() {
  const fs::path folder = platform::user_cache_folder();
  return folder.empty() ? folder : folder / "analysis";
}

std::optional<Analysis> analyze_cached(const fs::path& name, const platform::SharedFile& audio,
                                       std::optional<Meter> meter, const Progress& progress,
                                       const fs::path& folder) {
  const auto analyze_anew = [&] {
    return analyze(*hold_audio_file(name, audio).open(), {.meter = meter}, progress);
  };
  if (folder.empty()) return analyze_anew();

  const proto::Bytes place =
      proto::Writer().raw(platform::utf8_of(audio->real_path())).raw(meter ? to_string(*meter) : "").take();
  const fs::path entry = folder / fmt::format("{:016x}", proto::hash_of(place));
  const std::uint64_t stamp = stamp_of(audio->version());
  std::optional<Analysis> analysis;
  if (decode(entry, stamp, analysis)) return analysis;

  analysis = analyze_anew();
  try {
    platform::make_folders(folder);
    replace_file(entry, encode(stamp, analysis));
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a read-only home must not stop the show.
  }
  return analysis;
}

}  // namespace tactus
