#pragma once

#include <clocale>
#include <type_traits>

#include "shared/core/c_library.hpp"

namespace tutti {

// libarchive gives names in the thread's character set, and drops those that do not fit it.
class Utf8Locale {
 public:
  Utf8Locale() = default;
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(before_); }

 private:
  Owned<std::remove_pointer_t<locale_t>, freelocale> utf8_{
      newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)};
  locale_t before_ = uselocale(utf8_.get());
};

}  // namespace tutti
