#include "daemon/sources/makers.hpp"

namespace tactus {

std::unique_ptr<Source> make_source(SourceKind kind, const SourceStart& start) {
  switch (kind) {
    case SourceKind::metronome: return make_metronome_source(start);
    case SourceKind::listen: return make_listening_source(start);
    case SourceKind::link: return make_link_source(start);
    case SourceKind::position: return make_position_source(start);
    case SourceKind::ltc:
    case SourceKind::mtc: return make_timecode_source(kind, start);
    case SourceKind::midi: return make_midi_clock_source(start);
    case SourceKind::song: break;
  }
  return make_song_source(start);
}

}  // namespace tactus
