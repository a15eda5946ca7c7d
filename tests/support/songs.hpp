#pragma once

#include <sndfile.h>

#include "shared/system/files.hpp"
#include "tests/support/paths.hpp"

namespace tutti {

// A song file in one of libsndfile's formats.
inline Bytes encoded_song(int format, int rate, int channels, const std::vector<float>& samples) {
  const ScratchFolder scratch;
  const std::filesystem::path path = scratch.path() / "song";
  SF_INFO info{.samplerate = rate, .channels = channels, .format = format};
  SNDFILE* file = sf_open(path.string().c_str(), SFM_WRITE, &info);
  sf_write_float(file, samples.data(), std::ssize(samples));
  sf_close(file);
  return *read_file(path, std::size_t{1} << 30);
}

// A song that tells the time at any volume: its left channel over its right is the share played.
inline Bytes clock_song(int seconds) {
  constexpr int kRate = 500;
  std::vector<float> samples;
  for (int i = 0; i < seconds * kRate; ++i) {
    samples.push_back(static_cast<float>(i) / static_cast<float>(seconds * kRate));
    samples.push_back(1);
  }
  return encoded_song(SF_FORMAT_WAV | SF_FORMAT_FLOAT, kRate, 2, samples);
}

}  // namespace tutti
