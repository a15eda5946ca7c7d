#pragma once

#include "tests/support/paths.hpp"

namespace tutti {

// A copy of what version 1 wrote, since opening a database may migrate it.
class Frozen {
 public:
  Frozen() {
    std::filesystem::copy(source_path("tests/compatibility/v1"), folder_.path(),
                          std::filesystem::copy_options::recursive);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return folder_.path(); }
  [[nodiscard]] std::filesystem::path operator/(std::string_view name) const {
    return folder_.path() / name;
  }

 private:
  ScratchFolder folder_;
};

}  // namespace tutti
