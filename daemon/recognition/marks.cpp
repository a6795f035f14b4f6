#include "daemon/recognition/marks.hpp"

#include <bit>
#include <cstring>
#include <map>

#include "daemon/detection/vectors.hpp"

namespace tactus::recognition {
namespace {

constexpr int cell_rows = 4;
/// The cells that the longest query covers at the highest speed. Strips overlap by so many.
constexpr int reach = 72;

struct Peak {
  int strength = 0;
  int age = 0;  ///< Frames before `Heard::now`.
  int band = 0;
  friend auto operator<=>(const Peak&, const Peak&) = default;
};

std::vector<Peak> strongest_peaks(const Heard& heard, int frames, int pitch) {
  std::vector<Peak> peaks;
  for (int age = 3; age < frames; ++age) {
    const auto at = [&](int later, int band) { return heard.at(heard.now() - age + later, pitch)[band]; };
    for (int band = 1; band + 1 < row_bands; ++band) {
      const int here = at(0, band);
      if (here > 10 && here > at(0, band - 1) && here >= at(0, band + 1) && here > at(-1, band) &&
          here >= at(1, band) && here > at(-2, band) && here >= at(2, band))
        peaks.push_back({here, age, band});
    }
  }
  const auto last = peaks.begin() + std::min<std::ptrdiff_t>(std::ssize(peaks), MarkIndex::most_votes);
  std::ranges::partial_sort(peaks, last, std::greater{});
  peaks.erase(last, peaks.end());
  return peaks;
}

/// A count from 0 to 127 in each lane, with a vector for each of its bits.
template <class Words>
struct Counts {
  std::array<Words, 7> bits{};

  /// Adds two to the bits of that weight, and leaves their carry in the first.
  [[gnu::always_inline]] void add_pair(std::size_t weight, Words& a, const Words& b) {
    const Words odd = a ^ b;
    a = (a & b) | (odd & bits[weight]);
    bits[weight] ^= odd;
  }

  /// Adds 2 to the power of `Weight` vectors, and gives what is carried to that weight.
  template <std::size_t Weight>
  [[gnu::always_inline]] void add(const std::uint32_t* words, const int* places, Words& carry) {
    if constexpr (Weight == 0) {
      std::memcpy(&carry, words + *places, sizeof carry);
    } else {
      Words other;
      add<Weight - 1>(words, places, carry);
      add<Weight - 1>(words, places + (1 << (Weight - 1)), other);
      add_pair(Weight - 1, carry, other);
    }
  }

  int in_lane(int lane) const {
    int count = 0;
    for (std::size_t bit = 0; bit < bits.size(); ++bit)
      count |= static_cast<int>((bits[bit][lane / 32] >> lane % 32 & 1) << bit);
    return count;
  }
};

}  // namespace

Marks marks_of(const Print& print) {
  constexpr int most_marks = 12;
  Marks marks;
  for (int first = 0; first < print.size(); first += cell_rows) {
    // A peak may be half a cell from where it is looked for.
    std::array<std::pair<std::int16_t, int>, row_bands> rises{};
    for (int band = 0; band < row_bands; ++band) {
      for (int row = first - 2; row < first + cell_rows + 2; ++row)
        rises[band] = std::max(rises[band], {print.row(row)[band], band});
    }
    std::ranges::nth_element(rises, rises.begin() + most_marks, std::greater{});
    std::uint64_t& word = marks.emplace_back();
    for (const auto& [rise, band] : std::span(rises).first(most_marks)) {
      if (rise > 10) word |= std::uint64_t{1} << band;
    }
  }
  return marks;
}

void MarkIndex::add(SongId song, const Marks& marks) {
  for (int first = -reach; first + reach < std::ssize(marks); first += strip_cells - reach) {
    if (shelves_.empty() || shelves_.back().strips.size() == lanes) shelves_.emplace_back();
    Shelf& shelf = shelves_.back();
    const std::size_t lane = shelf.strips.size();
    shelf.strips.push_back({song, first});
    for (int cell = std::max(first, 0); cell < first + strip_cells && cell < std::ssize(marks); ++cell) {
      for (std::uint64_t word = marks[cell]; word != 0; word &= word - 1)
        shelf.bits[(cell - first) * row_bands + std::countr_zero(word)].words[lane / 32] |= 1U << lane % 32;
    }
  }
}

void MarkIndex::remove(SongId song) {
  for (Shelf& shelf : shelves_) {
    for (Strip& strip : shelf.strips) {
      if (strip.song == song) strip.song.reset();
    }
  }
  std::erase_if(shelves_, [](const Shelf& shelf) {
    return std::ranges::none_of(shelf.strips, [](const Strip& strip) { return strip.song.has_value(); });
  });
}

struct MarkIndex::Query {
  Course course;
  std::array<int, most_votes> places{};  ///< In words, from the cell that is now.
};

std::vector<MarkIndex::Query> MarkIndex::queries_for(const Heard& heard, int frames) {
  std::vector<Query> queries;
  const std::vector<Peak> unshifted = strongest_peaks(heard, frames, 0);
  const auto add = [&](double speed, int pitch) {
    const std::vector<Peak> peaks = pitch == 0 ? unshifted : strongest_peaks(heard, frames, pitch);
    if (peaks.size() < most_votes) return;
    Query& query = queries.emplace_back(Query{{0, speed, pitch}});
    std::ranges::transform(peaks, query.places.begin(), [&](const Peak& peak) {
      const auto cell = static_cast<int>(std::floor((cell_rows / 2.0 - peak.age * speed) / cell_rows));
      return (cell * row_bands + peak.band) * (lanes / 32);
    });
    std::ranges::sort(query.places);
  };
  for (int percent = 90; percent <= 110; percent += 2) {
    const double speed = percent / 100.0;
    add(speed, 0);
    if (percent != 100) add(speed, static_cast<int>(std::lround(48 * std::log2(speed))));
  }
  return queries;
}

std::vector<Candidate> MarkIndex::find(const Heard& heard, int frames) const {
  const std::vector<Query> queries = queries_for(heard, frames);
  std::map<SongId, Candidate> best;
  detect::with_widest_vectors([&](auto vectors) __attribute__((always_inline)) {
    using Words = typename decltype(vectors)::Words;
    constexpr int words_at_once = decltype(vectors)::lanes;
    for (const Shelf& shelf : shelves_) {
      for (int cell = reach; cell < strip_cells; ++cell) {
        for (int word = 0; word < lanes / 32; word += words_at_once) {
          for (const Query& query : queries) {
            Counts<Words> counts;
            counts.template add<6>(&shelf.bits[cell * row_bands].words[word], query.places.data(),
                                   counts.bits[6]);
            // 28 votes or more.
            const Words likely =
                counts.bits[6] | counts.bits[5] | (counts.bits[4] & counts.bits[3] & counts.bits[2]);
            for (int part = 0; part < words_at_once; ++part) {
              for (std::uint32_t rest = likely[part]; rest != 0; rest &= rest - 1) {
                const int lane = part * 32 + std::countr_zero(rest);
                const Strip& strip = shelf.strips[word * 32 + lane];
                if (!strip.song) continue;
                Candidate& candidate = best[*strip.song];
                if (counts.in_lane(lane) <= candidate.votes) continue;
                candidate = {*strip.song, query.course, counts.in_lane(lane)};
                candidate.course.row = (strip.first_cell + cell + 0.5) * cell_rows - 0.5;
              }
            }
          }
        }
      }
    }
  });
  std::vector<Candidate> found;
  found.reserve(best.size());
  for (const auto& [song, candidate] : best) found.push_back(candidate);
  std::ranges::stable_sort(found, std::greater{}, &Candidate::votes);
  return found;
}

}  // namespace tactus::recognition
