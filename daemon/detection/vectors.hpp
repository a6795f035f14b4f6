// Runs a loop with the widest vectors that the processor has: AVX2 with FMA, or else SSE2 or NEON.
#pragma once

#include <atomic>
#include <cstdint>

namespace tactus::detect {

struct NarrowVectors {
  static constexpr int lanes = 4;
  using Floats = float __attribute__((vector_size(16)));
  using Words = std::uint32_t __attribute__((vector_size(16)));
};

/// Tests clear it, to run what an older processor would.
inline std::atomic<bool> may_use_wide_vectors = true;

#ifdef __x86_64__
struct WideVectors {
  static constexpr int lanes = 8;
  using Floats = float __attribute__((vector_size(32)));
  using Words = std::uint32_t __attribute__((vector_size(32)));
};

/// The work is compiled into this function, so no other has instructions that a processor may lack.
template <class Work>
[[gnu::target("avx2,fma"), gnu::flatten]] void with_wide_vectors(Work& work) {
  work(WideVectors{});
}
#endif

/// Calls `work` with one of the types above. Mark it, and what it calls, `always_inline`.
template <class Work>
void with_widest_vectors(Work work) {
#ifdef __x86_64__
  if (may_use_wide_vectors.load(std::memory_order_relaxed) && __builtin_cpu_supports("avx2") &&
      __builtin_cpu_supports("fma")) {
    return with_wide_vectors(work);
  }
#endif
  work(NarrowVectors{});
}

}  // namespace tactus::detect
