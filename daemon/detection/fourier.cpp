#include "daemon/detection/fourier.hpp"

#include <aubio/aubio.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tactus::detect {

struct Fourier::Parts {
  explicit Parts(uint_t size)
      : fft(new_aubio_fft(size), del_aubio_fft), window(size), windowed(size), transform(size) {}

  std::unique_ptr<aubio_fft_t, void (*)(aubio_fft_t*)> fft;
  std::vector<float> window, windowed, transform;
};

Fourier::Fourier(int size) : parts_(std::make_unique<Parts>(static_cast<uint_t>(size))) {
  for (int i = 0; i < size; ++i)
    parts_->window[i] = static_cast<float>((1 - std::cos(2 * std::numbers::pi * i / size)) * 2 / size);
}

Fourier::~Fourier() = default;

std::vector<float> Fourier::around(std::span<const float> samples, std::ptrdiff_t middle) {
  auto& [fft, window, windowed, transform] = *parts_;
  const std::ptrdiff_t size = std::ssize(window);
  const std::ptrdiff_t first = middle - size / 2;
  std::ranges::fill(windowed, 0.0F);
  const std::ptrdiff_t end = std::min(size, std::ssize(samples) - first);
  for (std::ptrdiff_t i = std::max<std::ptrdiff_t>(-first, 0); i < end; ++i)
    windowed[i] = samples[first + i] * window[i];

  const fvec_t input{static_cast<uint_t>(size), windowed.data()};
  fvec_t output{static_cast<uint_t>(size), transform.data()};
  aubio_fft_do_complex(fft.get(), &input, &output);

  // aubio gives the real parts upwards from bin 0, then the imaginary parts downwards to bin 1.
  std::vector<float> magnitudes(size / 2);
  for (std::ptrdiff_t bin = 1; bin < size / 2; ++bin)
    magnitudes[bin] =
        std::sqrt(transform[bin] * transform[bin] + transform[size - bin] * transform[size - bin]);
  return magnitudes;
}

}  // namespace tactus::detect
