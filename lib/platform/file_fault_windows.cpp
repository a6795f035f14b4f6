#include "lib/platform/files_windows.hpp"

namespace tactus::platform {
namespace {

class FileFaults final : public std::error_category {
 public:
  const char* name() const noexcept override { return "file"; }

  std::string message(int code) const override {
    switch (code) {
      case ERROR_SHARING_VIOLATION:
      case ERROR_LOCK_VIOLATION:
      case ERROR_USER_MAPPED_FILE: return "Another program has it open";
      case ERROR_INVALID_NAME:
      case ERROR_BAD_PATHNAME:
        return R"(Not a name that Windows allows: it is too long, or holds one of < > : " | ? *)";
      case ERROR_BAD_NETPATH:
      case ERROR_BAD_NET_NAME:
      case ERROR_NETNAME_DELETED: return "The network share cannot be reached";
      case ERROR_LOGON_FAILURE: return "The network share refused the user's name or password";
      case ERROR_NOT_READY: return "The drive is not ready";
      default:
        const std::error_condition known = std::system_category().default_error_condition(code);
        return known.category() == std::generic_category() ? known.message()
                                                           : "Windows error " + std::to_string(code);
    }
  }
};

}  // namespace

std::error_code file_fault(DWORD code) {
  static const FileFaults faults;
  return {static_cast<int>(code), faults};
}

}  // namespace tactus::platform
