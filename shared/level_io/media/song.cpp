#include "shared/level_io/song.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "shared/level/limits.hpp"
#include "shared/level/validate_report.hpp"
#include "shared/level_io/media/ogg_links.hpp"

namespace tutti {
namespace {

// Taggers put these in front of any kind of song, sometimes more than one.
ByteView after_id3_tags(ByteView file) {
  constexpr std::size_t kHeaderBytes = 10;
  constexpr std::uint8_t kHasFooter = 0x10;
  while (file.size() >= kHeaderBytes && text_of(file).starts_with("ID3")) {
    std::size_t size = 0;
    for (const std::uint8_t digit : file.subspan(6, 4)) size = size * 128 + digit % 128;
    size += (file[5] & kHasFooter) != 0 ? 2 * kHeaderBytes : kHeaderBytes;
    file = file.subspan(std::min(size, file.size()));
  }
  return file;
}

Error unknown_song() { return {"it is not an OGG, FLAC, WAV or MP3 file, or it is damaged"}; }

}  // namespace

Result<Song> Song::open(ByteView file) {
  Song song;
  const Status added = song.add_parts(after_id3_tags(file));
  if (song.parts_.empty()) return added.error();
  if (!added) song.why_parts_are_left_out_ = added.error().message;
  return song;
}

Status Song::add_parts(ByteView file) {
  if (text_of(file).starts_with("OggS")) return add_ogg_parts(file);
  const bool starts_with_mp3_frame = text_of(file).starts_with('\xff');
  if (auto stream = starts_with_mp3_frame ? nullptr : open_with_sndfile(file)) {
    return add_part(std::move(stream));
  }
  // An MP3 has no signature and may start with padding, so whatever is left may be one.
  for (std::unique_ptr<SoundStream>& stream : open_with_mpg123(file)) {
    if (Status added = add_part(std::move(stream)); !added) return added;
  }
  if (parts_.empty()) return unknown_song();
  return Ok{};
}

Status Song::add_ogg_parts(ByteView file) {
  Result<std::vector<Bytes>> links = sound_of_ogg_links(file);
  if (!links) return links.error();
  ogg_links_ = *std::move(links);
  for (const Bytes& link : ogg_links_) {
    if (Status added = add_part(open_with_sndfile(link)); !added) return added;
  }
  return Ok{};
}

Status Song::add_part(std::unique_ptr<SoundStream> stream) {
  if (!stream) return unknown_song();
  const auto [rate, channels, length] = stream->format();
  if (length <= 0 || rate <= 0) return Error{"it holds no sound"};
  if (channels > kMaxChannels || rate > kMaxSampleRate) {
    return Error{fmt::format("it has {} channels at {} Hz, and the limit is {} at {} Hz", channels,
                             rate, kMaxChannels, kMaxSampleRate)};
  }
  if (!parts_.empty() && rate != sample_rate()) {
    return Error{fmt::format("it goes from {} Hz to {} Hz there; convert it to one rate",
                             sample_rate(), rate)};
  }
  const std::int64_t start = parts_.empty() ? 0 : stated_length();
  parts_.push_back({std::move(stream), start});
  return Ok{};
}

// Nothing past the longest level is of use. The cap also rules out an overflow.
std::int64_t Song::stated_length() const {
  const std::int64_t longest = std::int64_t{kMaxLevelSeconds + 1} * sample_rate();
  const Part& last = parts_.back();
  return last.start + std::min(last.stream->format().stated_length, longest);
}

Song::Piece Song::read(std::int64_t first, std::int64_t count) {
  if (first < 0) return {};
  const Part& part = *std::prev(std::ranges::upper_bound(parts_, first, {}, &Part::start));
  const SoundFormat format = part.stream->format();
  const std::int64_t wanted = std::min(count, format.stated_length - (first - part.start));
  if (wanted <= 0) return {};
  decoded_.resize(wanted * format.channels);
  const std::int64_t got = part.stream->read(first - part.start, decoded_);
  return {std::span{decoded_}.first(got * format.channels), format.channels};
}

// Decoding all of a song takes long, so that is done only if its stated end cannot be decoded.
std::int64_t Song::measure() {
  constexpr std::int64_t kBlock = 4096;
  const std::int64_t stated = stated_length();
  const std::int64_t tail = std::min(kBlock, stated - parts_.back().start);
  if (read(stated - tail, tail).samples() == tail) return stated;
  std::int64_t end = parts_.back().start;
  while (const std::int64_t count = read(end, std::min(kBlock, stated - end)).samples()) {
    end += count;
  }
  return end;
}

std::optional<std::string> Song::why_cut_short() {
  if (why_parts_are_left_out_) return why_parts_are_left_out_;
  if (parts_.back().stream->format().stated_length == SoundFormat::kUnknownLength) return {};
  const std::int64_t unnoticed = sample_rate() / 10;
  if (measure() + unnoticed >= stated_length()) return std::nullopt;
  return "the rest of the file is missing or damaged";
}

bool Song::has_gaps() {
  constexpr std::int64_t kBlock = 4096;
  if (std::ranges::any_of(ogg_links_, lacks_ogg_pages)) return true;
  const std::int64_t length = measure();
  std::int64_t decoded = 0;
  while (const std::int64_t count = read(decoded, std::min(kBlock, length - decoded)).samples()) {
    decoded += count;
  }
  return length - decoded > sample_rate() / 10;
}

Result<LevelTime> song_length(ByteView file, int fps) {
  Result<Song> song = Song::open(file);
  if (!song) return song.error();
  const std::int64_t samples = song->measure();
  if (samples == 0) return Error{"none of its sound can be decoded"};
  // Whole numbers only, since the length enters the level's id.
  const std::int64_t rate = song->sample_rate();
  const std::int64_t units_per_second = fps * kUnitsPerFrame;
  return LevelTime{samples / rate * units_per_second + samples % rate * units_per_second / rate};
}

void check_song(const Level& level, const MediaFiles& media, Diagnostics& found) {
  const auto file = level.music ? media.find(level.music->file) : media.end();
  if (file == media.end()) return;
  const auto warn = [&](const std::string& fault) {
    found.warn({.message = fmt::format("the song {} {}", in_quotes(file->first), fault),
                .path = "music.file"});
  };
  Result<Song> song = Song::open(file->second);
  if (!song) return warn("cannot be played: " + song.error().message);
  if (const std::optional<std::string> cause = song->why_cut_short()) {
    const double seconds = static_cast<double>(song->measure()) / song->sample_rate();
    warn(fmt::format("cannot be played past {:.1f} s: {}", seconds, *cause));
  }
}

void check_song_throughout(const Level& level, const MediaFiles& media, Diagnostics& found) {
  const auto file = level.music ? media.find(level.music->file) : media.end();
  if (file == media.end()) return;
  Result<Song> song = Song::open(file->second);
  if (!song || song->why_cut_short() || !song->has_gaps()) return;
  found.warn({.message = fmt::format("a part of the song {} is missing or damaged",
                                     in_quotes(file->first)),
              .path = "music.file"});
}

}  // namespace tutti
