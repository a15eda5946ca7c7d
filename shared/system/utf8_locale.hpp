#pragma once

namespace tutti {

// Makes the C library of this thread take text for UTF-8 while it lives. libarchive gives names in
// that character set, and drops those that do not fit it.
class Utf8Locale {
 public:
  Utf8Locale();
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale();

 private:
  void* before_;
};

}  // namespace tutti
