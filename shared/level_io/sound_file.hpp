#pragma once

#include <memory>

#include <sndfile.h>

#include "shared/core/bytes.hpp"
#include "shared/core/c_library.hpp"

namespace tutti {

// An Ogg, MP3, FLAC or WAV file in memory, opened by libsndfile.
class SoundFile {
 public:
  // `file` must outlive it.
  explicit SoundFile(ByteView file);
  SoundFile(const SoundFile&) = delete;
  SoundFile& operator=(const SoundFile&) = delete;

  // Null if it is no sound file.
  [[nodiscard]] SNDFILE* handle() const { return handle_.get(); }
  [[nodiscard]] const SF_INFO& info() const { return info_; }

 private:
  static SoundFile& of(void* self) { return *static_cast<SoundFile*>(self); }
  static sf_count_t size(void* self) { return std::ssize(of(self).file_); }
  static sf_count_t tell(void* self) { return of(self).place_; }
  static sf_count_t seek(sf_count_t offset, int from, void* self);
  static sf_count_t read(void* into, sf_count_t wanted, void* self);

  ByteView file_;
  sf_count_t place_ = 0;
  SF_INFO info_{};
  Owned<SNDFILE, sf_close> handle_;
};

}  // namespace tutti
