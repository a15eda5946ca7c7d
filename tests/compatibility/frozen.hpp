#pragma once

#include <gtest/gtest.h>

#include "tests/support/paths.hpp"

namespace tutti {

// A copy of what a version wrote, since opening a database may migrate it.
class Frozen {
 public:
  explicit Frozen(int version = 1) {
    std::filesystem::copy(source_path("tests/compatibility/v" + std::to_string(version)),
                          folder_.path(), std::filesystem::copy_options::recursive);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return folder_.path(); }
  [[nodiscard]] std::filesystem::path operator/(std::string_view name) const {
    return folder_.path() / name;
  }

 private:
  ScratchFolder folder_;
};

class EachVersion : public testing::TestWithParam<int> {
 protected:
  const Frozen frozen{GetParam()};
};

}  // namespace tutti
