#include "daemon/media/survey.hpp"

#include <fmt/core.h>
#include <tactus/error.hpp>

#include <utility>

#include "daemon/media/sample_source.hpp"
#include "lib/text/words.hpp"

namespace tactus::media {
namespace {

constexpr int lowest_rate = 1000;
constexpr int highest_rate = 768'000;
constexpr int most_channels = SampleSource::most_channels;

constexpr const char* not_audio = "not audio, or not of a kind that FFmpeg reads";
constexpr const char* playlist =
    "a playlist, which only names other files or addresses: load one of its songs";

bool names_other_files(const Container& container) {
  return container.is({"concat", "dash", "hls", "imf", "sdp"}) ||
         (container.format->flags & AVFMT_NOFILE) != 0;
}

bool starts_as_playlist(const platform::HeldFile& file) {
  const std::string head = bytes_at(file, 0, 16);
  return contains_word(head, "#EXTM3U") || contains_word(head, "[playlist]");
}

std::string tag_in(const Demuxer& demuxer, const char* key) {
  // Ogg keeps its tags with the stream. In a film, a stream's title is a name such as "Surround".
  const bool in_stream = !demuxer.has_picture() || demuxer.is("ogg");
  for (const AVDictionary* tags :
       {demuxer.context().metadata, in_stream ? demuxer.stream().metadata : nullptr}) {
    if (const AVDictionaryEntry* entry = av().av_dict_get(tags, key, nullptr, 0)) return entry->value;
  }
  return {};
}

void read_tags(const Demuxer& demuxer, Survey& survey) {
  survey.title = tag_in(demuxer, "title");
  for (const char* key : {"artist", "author", "album_artist"}) {
    if (survey.artist.empty()) survey.artist = tag_in(demuxer, key);
  }
}

Survey survey_bare_file(const platform::HeldFile& file, const Container& container) {
  Survey survey{survey_bare_frames(file, container.format, container.ranges.front())};
  if (survey.parts.empty()) throw Error(not_audio);
  try {
    read_tags(Demuxer(file, container), survey);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a broken tag is no reason not to play.
  }
  return survey;
}

void add_link(const platform::HeldFile& file, const Container& container, Survey& survey) {
  Demuxer demuxer(file, container);
  if (survey.parts.empty()) read_tags(demuxer, survey);
  if (container.is("wav") && demuxer.stream().codecpar->codec_id == AV_CODEC_ID_MP3) {
    // An MP3 file behind a WAV header, perhaps with its info frame.
    const AVPacket* first = demuxer.next();
    const ByteRange whole = container.ranges.front();
    if (first && first->pos >= 0)
      survey.parts =
          survey_bare_frames(file, av().av_find_input_format("mp3"), {whole.begin + first->pos, whole.end});
    if (survey.parts.empty()) throw Error("its mp3 audio is empty or damaged");
  } else {
    survey.parts.push_back(survey_stream(file, container, demuxer));
  }
  survey.parts.back().cut_short |= lacks_its_end(file, container.ranges.front());
}

Survey survey_links(const platform::HeldFile& file, const AVInputFormat* format,
                    const std::vector<ByteRange>& links) {
  check_pieces(links.size());
  Survey survey;
  std::string refusal = EmptyAudio().what();
  bool lost_first = false;
  for (const ByteRange& link : links) {
    try {
      add_link(file, {format, {link}}, survey);
    } catch (const EmptyAudio&) {  // NOLINT(bugprone-empty-catch): a broadcast may have links with only tags.
    } catch (const Error& error) {
      if (survey.parts.empty()) {
        if (!std::exchange(lost_first, true)) refusal = error.what();
      } else if (&link == &links.back() && lacks_its_end(file, link)) {
        survey.parts.back().cut_short = true;
      } else if (!survey.parts.back().first_hole) {
        survey.parts.back().first_hole = survey.parts.back().frames;
      }
    }
  }
  if (survey.parts.empty()) throw Error(refusal);
  if (lost_first) survey.parts.front().first_hole = 0;
  return survey;
}

Survey survey_as(const platform::HeldFile& file, const Container& container) {
  const ByteRange whole = container.ranges.front();
  if (names_other_files(container)) throw Error(playlist);
  if (container.is("mp3") || container.is("aac")) return survey_bare_file(file, container);
  if (container.is("ogg"))
    return survey_links(file, container.format, ogg_links(file, {after_tags(file, 0), whole.end}));
  if (container.is("flac")) return survey_links(file, container.format, flac_links(file, whole));
  if (container.is("wav")) return survey_links(file, container.format, wav_links(file, whole));
  return survey_links(file, container.format, {whole});
}

}  // namespace

void check_shape(const SampleShape& shape) {
  if (shape.rate < lowest_rate || shape.rate > highest_rate)
    throw Error(
        fmt::format("a sample rate of {} Hz is outside {} to {}", shape.rate, lowest_rate, highest_rate));
  if (shape.channels > most_channels)
    throw Error(fmt::format("it has {} channels; the limit is {}", shape.channels, most_channels));
}

void check_length(double seconds) {
  if (seconds > std::chrono::duration<double>(longest_audio).count())
    throw Error(fmt::format("it is longer than the limit of {} hours", longest_audio.count()));
}

void check_pieces(std::size_t count) {
  if (count > most_pieces)
    throw Error(fmt::format("it is joined from, or broken into, more than {} pieces", most_pieces));
}

Survey survey_tags(const platform::HeldFile& file, const std::string& extension) {
  const ByteRange whole{0, file.version().bytes};
  try {
    const std::int64_t start = after_tags(file, 0);
    const Container container{start < whole.end ? probe_format(file, {start, whole.end}, {}) : nullptr,
                              {whole}};
    if (container.format && !names_other_files(container)) {
      Survey survey;
      read_tags(Demuxer(file, container), survey);
      return survey;
    }
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the whole survey may still find audio in it.
  }
  return survey_file(file, extension);
}

Survey survey_file(const platform::HeldFile& file, const std::string& extension) {
  const ByteRange whole{0, file.version().bytes};
  if (whole.size() == 0) throw Error("the file is empty");
  const std::int64_t start = after_tags(file, 0);
  if (start >= whole.end) throw Error("the file is cut short, and ends within its tags");

  if (starts_as_playlist(file)) throw Error(playlist);
  if (const auto* format = probe_format(file, {start, whole.end}, {}))
    return survey_as(file, {format, {whole}});
  if (is_one_of(extension, {".m3u", ".m3u8", ".pls", ".xspf", ".asx", ".wpl", ".cue"})) throw Error(playlist);
  // FFmpeg is not sure of a short MP3 behind junk, and knows some formats with no header only by their name.
  for (const auto* guess :
       {av().av_find_input_format("mp3"), probe_format(file, {start, whole.end}, extension)}) {
    try {
      if (guess) return survey_as(file, {guess, {whole}});
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it was only a guess.
    }
  }
  throw Error(not_audio);
}

}  // namespace tactus::media
