# Which folder may include what. A folder may always use itself and the standard library.
#
#   folder(NAME [PURE] USES...)
#
# A use is a folder or a header, as `#include` names it. <tactus/import.hpp> counts as lib/import, and the other
# public headers as lib/include. PURE logic runs in the simulator: it has no threads, files or clocks, and the
# rest of what it uses must have none either.

folder(proto PURE)

# What a game links. Never add a library that is under the GPL or that touches audio.
set(core proto lib/include lib/text lib/time lib/chart lib/timeline lib/wire lib/verbs lib/transport lib/chase)
folder(lib/include)
folder(lib/text PURE lib/include)
set(disk lib/platform/disk.hpp lib/platform/held_file.hpp lib/platform/path.hpp)
folder(lib/files lib/include lib/text ${disk})
folder(lib/time PURE lib/include lib/text)
folder(lib/chart PURE lib/include lib/text lib/time)
folder(lib/timeline PURE lib/include lib/text lib/time)
folder(lib/motion PURE lib/include lib/text lib/time)
folder(lib/wire PURE proto lib/include lib/time lib/timeline)
folder(lib/verbs PURE lib/include lib/text lib/time lib/chart lib/timeline)
folder(lib/transport PURE ${core})
folder(lib/chase PURE ${core})
folder(lib/judge PURE lib/include lib/text lib/time lib/timeline)
folder(lib/calibration lib/include lib/text lib/time lib/files ${disk})
set(readers lib/include lib/text lib/time lib/chart lib/files ${disk} fmt)
folder(lib/import ${readers} lib/verbs lib/import/cues lib/judge lib/client/chart_reader.hpp lib/platform/recode.hpp nlohmann uchardet.h zlib.h)
folder(lib/import/cues ${readers} lib/import)
folder(lib/platform proto lib/include lib/text lib/time ${operating_system} iconv.h sodium.h)
folder(lib/client ${core} lib/files lib/platform)
folder(lib/c ${core} lib/judge lib/import lib/platform)
folder(lib/godot/native lib/include)
folder(lib/c/examples lib/include ${operating_system})
folder(lib/examples lib/include lib/import ${operating_system})

# The daemon's logic. The detector takes its arithmetic from aubio, Eigen and the resampler.
set(sound daemon/media/sound.hpp daemon/media/sample_source.hpp)
set(logic ${core} fmt nlohmann daemon/actions daemon/timecode ${sound})
folder(daemon/timecode PURE ${core})
folder(daemon/actions PURE ${core} daemon/timecode ${sound})
folder(daemon/detection PURE ${core} daemon/media/resampler.hpp aubio Eigen)
folder(daemon/recognition PURE ${core} daemon/detection)
folder(daemon/outputs PURE ${logic} daemon/detection)
folder(daemon/sources PURE ${logic} daemon/detection daemon/recognition/match.hpp daemon/songs)
folder(daemon/songs PURE ${logic})
set(engine ${logic} daemon/detection daemon/outputs daemon/songs daemon/sources)
folder(daemon/engine PURE ${engine})
folder(daemon/server PURE ${engine} daemon/engine lib/client/view.hpp lib/platform/address_text.hpp lib/platform/crypto.hpp)
folder(daemon/media/demo PURE ${core} daemon/media/sample_source.hpp)

# Its shells. Each outside library stays in the folders that name it here.
set(shell ${logic} lib/files lib/platform daemon/platform)
folder(daemon/platform ${core} lib/platform ${operating_system} libproc.h link.h malloc.h asio jack)
folder(daemon/media ${shell} lib/import/encoding.hpp lib/import/mp3_tag.hpp lib/import/raw_bytes.hpp
                    libavformat libavcodec libavutil soxr.h)
folder(daemon/audio ${shell} daemon/detection daemon/media boost/lockfree portaudio.h pa_linux_alsa.h alsa pulse
                    pa_jack.h jack ltc.h rubberband
                    windows.h audioclient.h avrt.h functiondiscoverykeys_devpkey.h initguid.h mmdeviceapi.h wrl)
folder(daemon/analysis ${shell} daemon/detection daemon/media sndfile.h)
folder(daemon/analysis/notes ${core} daemon/analysis daemon/detection)
folder(daemon/media/keysounds ${shell} lib/import daemon/media)
folder(daemon/songs/files ${shell} lib/import daemon/songs daemon/analysis daemon/media/demo daemon/media/keysounds daemon/media)
folder(daemon/library ${shell} lib/import daemon/analysis daemon/media daemon/recognition daemon/songs/files boost/property_tree)
folder(daemon/discovery ${shell})
folder(daemon/outputs/ports ${shell} daemon/discovery daemon/outputs daemon/sources ableton asio boost/lockfree jack RtMidi.h)
folder(daemon/web ${shell} boost/asio boost/beast)
set(settings ${shell} lib/import daemon/audio daemon/detection daemon/engine daemon/media daemon/server daemon/outputs
             daemon/web)
folder(daemon/app/config ${settings} daemon/songs/files/m3u.hpp toml++)
set(parts ${settings} daemon/analysis daemon/analysis/notes daemon/app/config daemon/discovery daemon/library daemon/outputs/ports daemon/songs/files)
folder(daemon/console ${settings} daemon/app/config daemon/songs/files)
folder(daemon/app ${parts} daemon/console)
folder(daemon/app/doctor ${parts} asio daemon/songs/loaded_song.hpp)
folder(daemon/app/cli ${parts} daemon/app/doctor daemon/app CLI)
