pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET sndfile)
find_package(fmt REQUIRED)

function(daemon_benchmark name)
  add_executable(${name}_bench EXCLUDE_FROM_ALL ${name}.cpp ${ARGN})
  target_link_libraries(${name}_bench PRIVATE tactus_e2e_support fmt::fmt PkgConfig::SNDFILE Threads::Threads)
  add_dependencies(${name}_bench tactus)
  add_dependencies(benchmarks ${name}_bench)
endfunction()

daemon_benchmark(accuracy)
daemon_benchmark(cost ../support/allocations.cpp)
daemon_benchmark(load)
daemon_benchmark(outputs)
target_link_libraries(outputs_bench PRIVATE tactus_interop_support)
daemon_benchmark(soak)

daemon_benchmark(network two_hosts.cpp)
target_link_libraries(network_bench PRIVATE Ableton::Link)
