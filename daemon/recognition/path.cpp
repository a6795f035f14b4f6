#include "daemon/recognition/path.hpp"

#include <utility>

#include "daemon/detection/vectors.hpp"

namespace tactus::recognition {
namespace {

/// A row with less energy than this is mostly noise, and must not look alike by chance.
constexpr double faint = 1500;

double cosine(double product, double energy, double other_energy, double rows) {
  return product / std::sqrt((energy + faint * rows) * (other_energy + faint * rows));
}

/// Between the second of four values and the third.
template <class Value>
double between(const Value* values, double share) {
  const double a = values[0], b = values[1], c = values[2], d = values[3];
  return b + share * (c - a + share * (2 * a - 5 * b + 4 * c - d + share * (3 * (b - c) + d - a))) / 2;
}

int floor_of(double row) { return static_cast<int>(std::floor(row)); }

/// Adds up how alike some rows are to a print's, at places between its own.
struct Comparison {
  void add(const std::int16_t* values, const Print& print, double row) {
    const int whole = floor_of(row);
    std::array<int, 4> products{};
    for (int i = 0; i < 4; ++i) products[i] = dot(values, print.row(whole - 1 + i).data());
    product += between(products.data(), row - whole);
    energy += dot(values, values);
    other_energy +=
        std::lerp(print.energy(whole, whole + 1), print.energy(whole + 1, whole + 2), row - whole);
    ++rows;
  }
  double likeness() const { return rows == 0 ? 0 : cosine(product, energy, other_energy, rows); }

  double product = 0, energy = 0, other_energy = 0, rows = 0;
};

}  // namespace

Path::Path(const Heard& heard, std::shared_ptr<const Print> print, Course course)
    : heard_(&heard), print_(std::move(print)), course_(course), now_(heard.now()) {
  for (int age = 1; age <= Heard::kept; ++age)
    straight_[Heard::slot_of(now_ - age)] = course.row - age * course.speed;
}

void Path::extend() {
  for (; now_ < heard_->now(); ++now_, course_.row += course_.speed) {
    straight_[Heard::slot_of(now_)] = course_.row - leapt_;
    leaps_[Heard::slot_of(now_)] = leapt_;
  }
}

void Path::leap(int frame, double offset) {
  leapt_ += offset;
  course_.row += offset;
  for (; frame < now_; ++frame) leaps_[Heard::slot_of(frame)] = leapt_;
}

void Path::move(std::shared_ptr<const Print> print, double offset) {
  print_ = std::move(print);
  course_.row += offset;
  for (double& row : straight_) row += offset;
}

double Path::fit(int since, const Fitting& fitting) {
  constexpr int reach = 6;
  struct Frame {
    double age = 0;
    double place = 0;  ///< Among the products.
    std::array<float, 2 * reach + 2> products{};
  };
  const int first = std::max(since, now_ - std::min(static_cast<int>(3 * fitting.memory), 400));
  if (first >= now_) return 0;
  std::vector<Frame> frames;
  frames.reserve(now_ - first);
  double energy = 0, own_energy = 0, weights = 0, middle = 0;
  for (int frame = first; frame < now_; ++frame) {
    const double age = now_ - frame;
    const double weight = std::exp(-age / fitting.memory);
    const double row = course_.row - leapt_ - age * course_.speed + leaps_[Heard::slot_of(frame)];
    const int lowest = floor_of(row) - reach;
    const std::int16_t* values = heard_->at(frame, course_.pitch);
    Frame& one = frames.emplace_back(Frame{age, row - lowest});
    for (int i = 0; i < std::ssize(one.products); ++i)
      one.products[i] = static_cast<float>(weight * dot(values, print_->row(lowest + i).data()));
    energy += weight * dot(values, values);
    own_energy += weight * print_->energy(lowest + reach, lowest + reach + 1);
    weights += weight;
    middle += weight * age;
  }
  middle /= weights;

  // A shift of the middle, and a turn around that, hardly disturb each other.
  const auto likeness_at = [&](double shift, double turn) {
    double product = 0;
    for (const Frame& frame : frames) {
      const double place =
          std::clamp(frame.place + shift - turn * (frame.age - middle), 1.0, 2 * reach - 0.001);
      const auto whole = static_cast<int>(place);
      product += between(&frame.products[whole - 1], place - whole);
    }
    return cosine(product, energy, own_energy, weights);
  };
  double shift = 0, turn = 0, best = likeness_at(0, 0);
  const auto attempt = [&](double other_shift, double other_turn) {
    const double worth = likeness_at(other_shift, other_turn) -
                         fitting.place_cost * other_shift * other_shift -
                         fitting.speed_cost * 1e4 * other_turn * other_turn;
    if (worth > best) std::tie(best, shift, turn) = std::tuple{worth, other_shift, other_turn};
  };
  for (int rows = -3; rows <= 3; ++rows) attempt(rows, 0);
  for (int round = 0; round < 7; ++round) {
    const double step = std::ldexp(0.6, -round);
    for (const double sign : {-1, 1}) attempt(shift + sign * step, turn);
    for (const double sign : {-1, 1}) attempt(shift, turn + sign * step / 50);
  }
  course_.row += shift + turn * middle;
  course_.speed = std::clamp(course_.speed + turn, 0.8, 1.2);
  for (int age = 1; age <= fitting.redrawn; ++age)
    straight_[Heard::slot_of(now_ - age)] = course_.row - leapt_ - age * course_.speed;
  fit_pitch(std::max(first, now_ - static_cast<int>(fitting.memory)));
  return likeness_at(shift, turn);
}

/// The pitch is the song's own or goes with the speed, and key lock can be switched at any time.
void Path::fit_pitch(int first) {
  const int before = course_.pitch;
  const auto unlocked = static_cast<int>(std::lround(48 * std::log2(course_.speed)));
  std::pair best{-1.0, before};
  for (const int pitch : {0, unlocked - 1, unlocked, unlocked + 1}) {
    course_.pitch = std::clamp(pitch, -widest_pitch, widest_pitch);
    const int change = std::abs(course_.pitch - before);
    best = std::max(best, {likeness(first, now_) - (change > 1 ? 0.15 : 0.01 * change), course_.pitch});
  }
  course_.pitch = best.second;
}

double Path::likeness(int first, int last) const {
  Comparison sum;
  for (int frame = first; frame < last; ++frame)
    sum.add(heard_->at(frame, course_.pitch), *print_, row_at(frame));
  return sum.likeness();
}

double Path::likeness(int first, int last, const Print& print, double offset) const {
  Comparison sum;
  for (int frame = first; frame < last; ++frame)
    sum.add(heard_->at(frame, course_.pitch), print, row_elsewhere(frame, offset));
  return sum.likeness();
}

double Path::sameness(int first, int last, const Print& print, double offset) const {
  Comparison sum;
  for (int row = floor_of(row_elsewhere(first, 0)); row <= floor_of(row_elsewhere(last - 1, 0)); ++row)
    sum.add(print_->row(row).data(), print, row + offset);
  const double apart = sum.energy + sum.other_energy - 2 * sum.product;
  return 1 - apart / (sum.energy + sum.other_energy + 2 * faint * sum.rows);
}

bool Path::is_quiet(int first, int last) const {
  const int row = floor_of(row_at(last - 1)) + 1;
  return print_->energy(row - (last - first), row) < faint * (last - first);
}

std::vector<Elsewhere> Path::scan(const Print& print, int frames, std::size_t most) const {
  // What was heard, as every second row at the song's own speed.
  const int first = floor_of(row_elsewhere(now_ - frames, 0)) + 1;
  std::vector<Row> rows;
  for (int frame = now_ - frames; frame + 1 < now_;) {
    const double from = row_elsewhere(frame, 0), to = row_elsewhere(frame + 1, 0);
    const auto row = static_cast<double>(first + 2 * std::ssize(rows));
    if (row > to) {
      ++frame;
      continue;
    }
    if (2 * rows.size() == Print::silence) break;
    const std::int16_t* nearest = heard_->at(row - from < to - row ? frame : frame + 1, course_.pitch);
    std::copy_n(nearest, row_bands, rows.emplace_back().begin());
  }
  if (rows.empty()) return {};
  const auto count = static_cast<int>(rows.size());
  const double energy = dot(rows.front().data(), rows.front().data(), count * row_bands);

  std::vector<double> likenesses(print.size());
  detect::with_widest_vectors([&](auto /*vectors*/) __attribute__((always_inline)) {
    for (int end = 0; end < print.size(); ++end) {
      likenesses[end] = cosine(dot(rows.front().data(), print.row(end - 2 * count).data(), count * row_bands),
                               energy, print.energy(end - 2 * count, end) / 2, count);
    }
  });
  std::vector<Elsewhere> places;
  for (int end = 1; end + 1 < print.size(); ++end) {
    const double before = likenesses[end - 1], here = likenesses[end], after = likenesses[end + 1];
    if (here < 0.05 || here <= before || here < after) continue;
    const double shift = (after - before) / (2 * (2 * here - before - after));
    places.push_back({end + shift - 2 * count - first, here + shift * (after - before) / 4});
  }
  const auto last = places.begin() + static_cast<std::ptrdiff_t>(std::min(places.size(), most));
  std::ranges::partial_sort(places, last, std::greater{}, &Elsewhere::likeness);
  places.erase(last, places.end());
  return places;
}

}  // namespace tactus::recognition
