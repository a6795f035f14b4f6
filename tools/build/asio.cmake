# tactus_asio is the one Asio of the whole program: Boost's, since Beast works with no other.
#
# Link asks for <asio.hpp> and the namespace `asio`, so this target gives Boost's headers those names as well:
# <asio/ip/udp.hpp> is <boost/asio/ip/udp.hpp>.
#
# Since 3.1, Link renames that namespace with a macro `asio`. Boost must not see the macro, and each header may be read
# again to fill the renamed namespace.
find_path(BOOST_INCLUDE_DIR boost/asio.hpp REQUIRED)

set(asio_folder ${PROJECT_BINARY_DIR}/asio)
file(GLOB asio_headers RELATIVE ${BOOST_INCLUDE_DIR}/boost
     ${BOOST_INCLUDE_DIR}/boost/asio/*.hpp ${BOOST_INCLUDE_DIR}/boost/asio/ip/*.hpp ${BOOST_INCLUDE_DIR}/boost/asio/posix/*.hpp)
foreach(header asio.hpp ${asio_headers})
  file(CONFIGURE OUTPUT ${asio_folder}/${header} CONTENT [[
#pragma push_macro("asio")
#undef asio
#include <utility>
#include <boost/${header}>
#include <boost/asio/error.hpp>
#include <boost/system/system_error.hpp>
namespace boost_asio = boost::asio;
#pragma pop_macro("asio")
namespace asio {
using namespace boost_asio;
using boost::system::error_code;
using boost::system::system_error;
}
]])
endforeach()

add_library(tactus_asio INTERFACE)
target_include_directories(tactus_asio SYSTEM INTERFACE ${asio_folder} ${BOOST_INCLUDE_DIR})
# Left to itself, Asio picks its allocator by which headers a source happened to include first.
target_compile_definitions(tactus_asio INTERFACE BOOST_ASIO_DISABLE_STD_ALIGNED_ALLOC BOOST_ASIO_DISABLE_BOOST_DATE_TIME)
target_link_libraries(Ableton::Link INTERFACE tactus_asio)
if(WIN32)
  target_link_libraries(tactus_asio INTERFACE iphlpapi mswsock ws2_32)
endif()
