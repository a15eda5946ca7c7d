#pragma once

#include <memory>
#include <optional>

#include "shared/core/result.hpp"
#include "shared/level/diagnostics.hpp"
#include "shared/level/level.hpp"
#include "shared/level_io/media/sound_stream.hpp"

namespace tutti {

// An Ogg Vorbis, Opus, MP3, FLAC or WAV file in memory, told by its content. Importers, `check` and
// everything that plays a song open it with this class, so they agree on what it holds.
class Song {
 public:
  static constexpr int kMaxChannels = 8;
  static constexpr int kMaxSampleRate = 384'000;

  struct Piece {
    std::span<const float> interleaved;
    int channels = 1;

    [[nodiscard]] std::int64_t samples() const { return std::ssize(interleaved) / channels; }
  };

  // `file` must outlive the song. An error completes "the song cannot be played: ".
  static Result<Song> open(ByteView file);
  Song(const Song&) = delete;
  Song& operator=(const Song&) = delete;
  Song(Song&&) = default;
  Song& operator=(Song&&) = default;

  [[nodiscard]] int sample_rate() const { return parts_.front().stream->format().sample_rate; }

  // Up to `count` samples from the sample `first`, valid until the next call. It gives fewer where
  // one of several joined streams ends, and none past the song's end or where it is damaged.
  Piece read(std::int64_t first, std::int64_t count);

  // The number of samples up to the last one that decodes, whatever the file's header states.
  [[nodiscard]] std::int64_t measure();
  // Why the song ends before its file says that it does, if so.
  [[nodiscard]] std::optional<std::string> why_cut_short();
  // Whether a part within the song is missing. It decodes all of it, which takes a while.
  [[nodiscard]] bool has_gaps();

 private:
  struct Part {
    std::unique_ptr<SoundStream> stream;
    std::int64_t start = 0;  // The song's sample at which it starts.
  };

  Song() = default;
  Status add_parts(ByteView file);
  Status add_ogg_parts(ByteView file);
  Status add_part(std::unique_ptr<SoundStream> stream);
  [[nodiscard]] std::int64_t stated_length() const;

  std::vector<Bytes> ogg_links_;  // The parts of an Ogg file read from these.
  std::vector<Part> parts_;
  std::optional<std::string> why_parts_are_left_out_;
  std::vector<float> decoded_;
};

// How long a song plays, rounded down to a unit of a level with this `fps`.
Result<LevelTime> song_length(ByteView file, int fps);

// Warns if the level's song is among `media` and cannot be played, or not to its end.
void check_song(const Level& level, const MediaFiles& media, Diagnostics& found);

// Warns of damage within a song that check_song accepts. It takes a while.
void check_song_throughout(const Level& level, const MediaFiles& media, Diagnostics& found);

}  // namespace tutti
