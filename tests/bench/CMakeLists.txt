pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET sndfile)
pkg_check_modules(AUBIO REQUIRED IMPORTED_TARGET aubio)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

function(benchmark name)
  add_executable(${name}_bench EXCLUDE_FROM_ALL ${name}.cpp ${ARGN})
  target_link_libraries(${name}_bench PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
  add_dependencies(benchmarks ${name}_bench)
endfunction()

function(daemon_benchmark name)
  benchmark(${ARGV})
  target_link_libraries(${name}_bench PRIVATE tactus_e2e_support PkgConfig::SNDFILE Threads::Threads)
  add_dependencies(${name}_bench tactus)
endfunction()

benchmark(charts)
target_link_libraries(charts_bench PRIVATE Tactus::import)
benchmark(detection)
target_link_libraries(detection_bench PRIVATE tactus_test_music PkgConfig::AUBIO)

daemon_benchmark(accuracy)
daemon_benchmark(cost ../support/allocations.cpp)
daemon_benchmark(load)
daemon_benchmark(outputs)
target_link_libraries(outputs_bench PRIVATE tactus_interop_support)
daemon_benchmark(soak)
daemon_benchmark(windows)

daemon_benchmark(network two_hosts.cpp)
target_link_libraries(network_bench PRIVATE Ableton::Link)

add_test(NAME bench_report COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/report_test.py)
