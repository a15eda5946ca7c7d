#include <mpg123.h>

#include "shared/core/c_library.hpp"
#include "shared/level_io/media/memory_file.hpp"
#include "shared/level_io/media/sound_stream.hpp"

namespace tutti {
namespace {

using Mpg123 = Owned<mpg123_handle, mpg123_delete>;

constexpr long kAnyMp3Rate = 0;
constexpr int kMp3Channels = 2;

// The decoder gives floats in stereo, and passes over any amount of damage. Null on failure.
Mpg123 start_mpg123(MemoryFile& file, long rate) {
  Mpg123 handle{mpg123_new(nullptr, nullptr)};
  if (!handle) return nullptr;
  mpg123_param(handle.get(), MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_GAPLESS, 0);
  mpg123_param(handle.get(), MPG123_RESYNC_LIMIT, -1, 0);
  mpg123_format_none(handle.get());
  mpg123_format2(handle.get(), rate, MPG123_STEREO, MPG123_ENC_FLOAT_32);
  mpg123_replace_reader_handle(
      handle.get(),
      [](void* self, void* into, std::size_t wanted) -> mpg123_ssize_t {
        return MemoryFile::of(self).read(into, static_cast<std::int64_t>(wanted));
      },
      [](void* self, off_t offset, int from) -> off_t {
        return static_cast<off_t>(MemoryFile::of(self).seek(offset, from));
      },
      nullptr);
  if (mpg123_open_handle(handle.get(), &file) != MPG123_OK) return nullptr;
  return handle;
}

// Frames of one sample rate, by their place in the file.
struct Mp3Frames {
  long rate = 0;
  std::int64_t begin = 0;
  std::int64_t end = 0;
};

// The file's frames up to the first change of rate, and then the first few after it. Any data holds
// bytes that look like a frame, so only several in a row count.
std::vector<Mp3Frames> find_mp3_frames(ByteView content) {
  constexpr int kLeastInARow = 4;
  MemoryFile file{content};
  const Mpg123 handle = start_mpg123(file, kAnyMp3Rate);
  std::vector<Mp3Frames> found;
  Mp3Frames row;
  int in_a_row = 0;
  while (handle && found.size() < 2) {
    const int status = mpg123_framebyframe_next(handle.get());
    mpg123_frameinfo frame{};
    if (status != MPG123_OK && status != MPG123_NEW_FORMAT) break;
    if (mpg123_info(handle.get(), &frame) != MPG123_OK) break;
    const std::int64_t begin = mpg123_framepos(handle.get());
    if (begin != row.end || frame.rate != row.rate) {
      row = {frame.rate, begin};
      in_a_row = 0;
    }
    row.end = std::min<std::int64_t>(begin + frame.framesize, std::ssize(content));
    if (++in_a_row < kLeastInARow) continue;
    if (found.empty() || found.back().rate != row.rate) found.push_back(row);
    found.back().end = row.end;
  }
  // The header that says how much silence the encoder added lies before the first frame of sound.
  if (!found.empty()) found.front().begin = 0;
  return found;
}

class Mpg123Stream final : public SoundStream {
 public:
  Mpg123Stream(ByteView file, long rate) : file_{file}, handle_(start_mpg123(file_, rate)) {
    // Only a scan of every frame gives the length and exact seeks.
    if (!handle_ || mpg123_scan(handle_.get()) != MPG123_OK) return;
    format_ = {static_cast<int>(rate), kMp3Channels, mpg123_length(handle_.get())};
  }

  [[nodiscard]] SoundFormat format() const override { return format_; }

  std::int64_t read(std::int64_t first, std::span<float> into) override {
    if (first != next_sample_ &&
        mpg123_seek(handle_.get(), static_cast<off_t>(first), SEEK_SET) != first) {
      next_sample_ = -1;
      return 0;
    }
    std::size_t filled = 0;
    for (int status = MPG123_NEW_FORMAT; status == MPG123_NEW_FORMAT;) {
      const std::span<float> rest = into.subspan(filled);
      std::size_t bytes = 0;
      status = mpg123_read(handle_.get(), rest.data(), rest.size_bytes(), &bytes);
      filled += bytes / sizeof(float);
    }
    const auto count = static_cast<std::int64_t>(filled / kMp3Channels);
    next_sample_ = first + count;
    return count;
  }

 private:
  MemoryFile file_;
  Mpg123 handle_;
  SoundFormat format_;  // Its length stays 0 if the file cannot be read.
  std::int64_t next_sample_ = 0;
};

}  // namespace

std::vector<std::unique_ptr<SoundStream>> open_with_mpg123(ByteView file) {
  std::vector<std::unique_ptr<SoundStream>> streams;
  for (const Mp3Frames& frames : find_mp3_frames(file)) {
    const ByteView bytes = file.subspan(frames.begin, frames.end - frames.begin);
    streams.push_back(std::make_unique<Mpg123Stream>(bytes, frames.rate));
  }
  return streams;
}

}  // namespace tutti
