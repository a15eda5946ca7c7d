#include <sndfile.h>

#include "shared/core/c_library.hpp"
#include "shared/level_io/media/memory_file.hpp"
#include "shared/level_io/media/sound_stream.hpp"

namespace tutti {
namespace {

class SndfileStream final : public SoundStream {
 public:
  explicit SndfileStream(ByteView file) : file_{file} {}

  bool open() {
    SF_VIRTUAL_IO access{
        [](void* self) -> sf_count_t { return std::ssize(MemoryFile::of(self).content); },
        [](sf_count_t offset, int from, void* self) -> sf_count_t {
          return MemoryFile::of(self).seek(offset, from);
        },
        [](void* into, sf_count_t wanted, void* self) -> sf_count_t {
          return MemoryFile::of(self).read(into, wanted);
        },
        nullptr, [](void* self) -> sf_count_t { return MemoryFile::of(self).place; }};
    handle_.reset();
    file_.place = next_sample_ = 0;
    SF_INFO info{};
    handle_.reset(sf_open_virtual(&access, SFM_READ, &info, &file_));
    if (handle_) info_ = info;
    return handle_ != nullptr;
  }

  // A WAV file can hold an MP3.
  [[nodiscard]] bool holds_mp3() const {
    return (info_.format & SF_FORMAT_SUBMASK) == SF_FORMAT_MPEG_LAYER_III;
  }

  [[nodiscard]] SoundFormat format() const override {
    return {info_.samplerate, info_.channels, info_.frames};
  }

  std::int64_t read(std::int64_t first, std::span<float> into) override {
    if (!handle_ && !open()) return 0;
    if (first != next_sample_ && sf_seek(handle_.get(), first, SEEK_SET) != first) {
      handle_.reset();  // After one failed seek, a FLAC decoder refuses every other.
      return 0;
    }
    const sf_count_t count =
        sf_readf_float(handle_.get(), into.data(), std::ssize(into) / info_.channels);
    next_sample_ = first + count;
    return count;
  }

 private:
  MemoryFile file_;
  SF_INFO info_{};
  Owned<SNDFILE, sf_close> handle_;
  std::int64_t next_sample_ = 0;
};

}  // namespace

std::unique_ptr<SoundStream> open_with_sndfile(ByteView file) {
  auto stream = std::make_unique<SndfileStream>(file);
  if (!stream->open() || stream->holds_mp3()) return nullptr;
  return stream;
}

}  // namespace tutti
