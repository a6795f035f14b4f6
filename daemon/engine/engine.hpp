// The sync engine: audio clock, then source, then schedule, then the sound and the outputs that follow it.
//
// It knows of no network. The server brings it orders, and reads its schedule to tell clients.
#pragma once

#include "daemon/actions/routes.hpp"
#include "daemon/engine/sound_planner.hpp"
#include "daemon/outputs/outputs.hpp"
#include "daemon/songs/one_shots.hpp"
#include "daemon/sources/source.hpp"
#include "lib/transport/waiting_list.hpp"

namespace tactus {

struct EngineSettings {
  SourceSettings sources;
  std::vector<Division> divisions;
  std::vector<OutputSettings> outputs;
  Duration lead = std::chrono::milliseconds{50};
  double volume = 1;
  bool click = false;
  bool shows_divisions = true;  ///< Among `Actions::shown`.
  Routes routes;
  TimecodeRate timecode_rate = TimecodeRate::fps30;
  bool keeps_pitch = false;
};

/// How a set list, or a song that is taken up again, starts.
struct Opening {
  LoadedSet songs;  ///< Empty for a single song.
  std::size_t first = 0;
  std::optional<Position> position;  ///< In that song.
  bool waits = true;                 ///< For `go`.
};

/// Pure logic: it has no socket, thread or device and never reads a clock. Each call adds to `actions()`,
/// which the caller carries out and clears. After any other call, call `advance`. Not thread-safe.
class Engine {
 public:
  /// Nothing plays before `start`, so a stream that is opened before that is in time for the first sample.
  /// Throws `Error` for bad settings.
  Engine(EngineSettings settings, LoadedSong song, DaemonTime now);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  // From the devices.
  void audio_opened(std::string device, int rate);
  void audio_lost() { clock_.close(); }
  /// Whether a device is wanted and cannot be had.
  void set_device_missing(bool missing) { is_device_missing_ = missing; }
  void stamp(const Stamp& stamp);
  bool needs_input() const;
  void warn(const std::string& text, DaemonTime now) { warnings_.add(text, now); }

  /// Before `start`.
  void open(Opening opening, DaemonTime now);
  /// Begins the first source. Every call below needs that.
  void start(DaemonTime now);
  void hear(const Estimate& estimate, DaemonTime now);
  void recognise(const Recognition& heard, const SongRequest* song, DaemonTime now) {
    source_->recognise(heard, song, horizon(now));
  }
  void report_library(LibraryProgress progress) { library_ = progress; }
  void read_link(const LinkReading& reading) { source_->read_link(reading); }
  void follow_link(const LinkTransport& peers, DaemonTime now);
  void read_ltc(const LtcFrame& frame, DaemonTime now) { source_->read_ltc(frame, horizon(now)); }
  void read_midi(proto::ByteView message, DaemonTime time, DaemonTime now) {
    source_->read_midi(message, clock_.line().backward(time), horizon(now));
  }

  /// The order was given `age` ago. Gives its reply, or nothing if that comes later, through the actions.
  /// An order that fails has changed nothing.
  std::optional<Reply> obey(const Order& order, const Sender& sender, Duration age, DaemonTime now);

  // From the workers, by the number of their job.
  void report(std::uint64_t job, std::string step, double progress) {
    songs_.report(job, std::move(step), progress);
  }
  void prepared(std::uint64_t job, LoadResult result, DaemonTime now);
  void saw_file(std::uint64_t job, std::optional<FileVersion> version) { songs_.saw_file(job, version); }
  void take_edit(const SongRequest& song) { songs_.take_edit(song); }

  /// Takes the outputs, the routes and the divisions from `settings`, while the music runs.
  void reconfigure(const EngineSettings& settings, DaemonTime now);
  /// How much longer the lead must be for everyone else who follows to learn of a change.
  void set_extra_lead(Duration lead) { extra_lead_ = lead; }

  /// Only the outputs' part of `advance`, so that a tick can leave before the rest of the turn is worked out.
  void serve_outputs(DaemonTime now) { outputs_.advance(now); }
  void advance(DaemonTime now);
  DaemonTime next_wake() const { return next_wake_; }

  Actions& actions() { return actions_; }
  Drops& drops() { return drops_; }
  Outputs& outputs() { return outputs_; }
  const Drops& drops() const { return drops_; }
  const Outputs& outputs() const { return outputs_; }
  const Schedule& schedule() const { return schedule_; }
  const AudioClock& clock() const { return clock_; }
  const Source& source() const { return *source_; }
  const SetList& songs() const { return songs_; }
  const SoundPlanner& planner() const { return planner_; }
  /// Whether the timeline is that of the set list's song, and not the metronome's or the like.
  bool runs_song() const {
    return schedule_.newest().chart && schedule_.newest().chart == songs_.playing().song.chart;
  }
  const std::optional<LibraryProgress>& library() const { return library_; }
  const WaitingList& waiting() const { return waiting_; }
  const Warnings& warnings() const { return warnings_; }
  /// With the operator's changes to the volume and the click.
  const EngineSettings& settings() const { return settings_; }
  const std::string& device() const { return device_; }
  bool is_device_missing() const { return is_device_missing_; }
  Horizon horizon(DaemonTime now) const;

 private:
  // orders.cpp. These throw `Error`.
  std::optional<Reply> accept(const Order& order, const Sender& sender, Duration age, DaemonTime now);
  void check(const Order& order, const Horizon& horizon) const;
  void supersede(const Order& order);
  void apply(const Order& order, const Timing& timing, DaemonTime now);
  void cancel(const Order& order);
  void change_source(SourceKind kind, const Timing& timing, DaemonTime now);
  /// With a `start`, the song begins there unless it has a start of its own. See `SoundPlanner::begin_song`.
  void begin_source(SourceKind kind, bool paused, const Timing& timing, DaemonTime now,
                    std::optional<Position> start = {}, Duration overlap = {});
  void obey_waiting(DaemonTime now);
  void answer_later(const SetList::HeldOrder& held, DaemonTime now);
  void look_over(LoadedSong& song);
  void loop_the_list();

  // show.cpp: the set list, fades and one-shot sounds. These throw `Error` too.
  Reply go(const Order& order, const Sender& sender, Duration age, DaemonTime now);
  /// The order that a `go` stands for as things are; nothing if the one before is still being obeyed.
  std::optional<Order> meaning_of_go(const Order& order, const Horizon& horizon) const;
  void start_next_song(bool paused, const Timing& timing, DaemonTime now);
  void cue_if_idle(DaemonTime now);
  void follow_on(const Horizon& horizon, DaemonTime now);
  void fire_tail_cues(const Horizon& horizon);
  void tell_of_songs(DaemonTime now);
  std::size_t fader_of(const verb::Fade& fade) const;
  void fade(const verb::Fade& fade, const Timing& timing);
  void end_fade_out(const Horizon& horizon);
  void play_sound(const verb::PlaySound& sound, const Timing& timing);

  void show_events(DaemonTime now);
  void warn_of_losses(DaemonTime now);

  EngineSettings settings_;
  Actions actions_;
  Drops drops_;
  Warnings warnings_{actions_};
  AudioClock clock_;
  std::string device_;
  bool is_device_missing_ = false;
  Schedule schedule_;
  WaitingList waiting_{schedule_};
  SetList songs_;
  OneShots one_shots_{actions_};
  SoundPlanner planner_;
  Outputs outputs_;
  Duration extra_lead_{};

  std::unique_ptr<Source> source_;  ///< Null until the start, as is the next.
  std::optional<EventFeed> shown_;

  Opening opening_{.waits = false};
  std::optional<DaemonTime> last_go_;
  std::optional<StreamTime> faded_out_at_;
  std::deque<std::pair<StreamTime, Cue>> tail_cues_;  ///< Of the song that another has followed on from.
  std::weak_ptr<const Sound> expected_;
  int told_track_ = 0;
  std::optional<LibraryProgress> library_;

  Drops warned_of_;
  DaemonTime warn_at_;
  DaemonTime next_wake_;
};

}  // namespace tactus
