#include "shared/system/utf8_locale.hpp"

#include <clocale>

namespace tutti {

Utf8Locale::Utf8Locale() {
  static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  before_ = ::uselocale(utf8);
}

Utf8Locale::~Utf8Locale() { ::uselocale(static_cast<locale_t>(before_)); }

}  // namespace tutti
