#pragma once

#include <filesystem>
#include <functional>

#include "client/export/picture_size.hpp"
#include "shared/core/bytes.hpp"

namespace tutti {

struct VideoJob {
  std::filesystem::path file;
  PictureSize size;
  int frames_a_second = 0;
  int sample_rate = 0;  // 0 for a video without sound.
  // Each gives the next piece, which holds until the next call, or nothing at the end. All the
  // sound is asked for first, as 16-bit stereo; then each picture, as RGBA from the top row.
  std::function<ByteView()> next_sound;
  std::function<ByteView()> next_picture;
};

// Has ffmpeg make the file. If that fails, a file that was there before is left as it was.
Status encode_video(const VideoJob& job);

}  // namespace tutti
