#include <unistd.h>

#include <cstdlib>
#include <stdexcept>

#include "tests/support/scratch.hpp"

namespace tactus::test {

Scratch::Scratch() {
  std::string name = std::filesystem::temp_directory_path() / "tactus-test-XXXXXX";
  if (!mkdtemp(name.data())) throw std::runtime_error("cannot make " + name);
  folder_ = name;
}

Scratch::~Scratch() {
  std::error_code fault;
  std::filesystem::remove_all(folder_, fault);
}

bool Scratch::link(const std::string& name, const std::string& target) const {
  std::filesystem::create_symlink(target, path(name));
  return true;
}

}  // namespace tactus::test
