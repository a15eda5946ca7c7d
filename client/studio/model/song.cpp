#include "client/studio/model/song.hpp"

#include <numeric>
#include <utility>

#include "client/audio/song_reader.hpp"
#include "client/studio/model/retiming.hpp"
#include "client/studio/model/starters.hpp"
#include "shared/core/text.hpp"
#include "shared/level/limits.hpp"
#include "shared/level_io/song.hpp"

namespace tutti::studio {
namespace {

constexpr std::size_t kMostBinsForTempo = std::size_t{120} * Waveform::kBinsPerSecond;

// How sharply the sound grows at each bin.
std::vector<float> onsets_of(const Waveform& waveform) {
  const std::vector<float>& bins = waveform.bins;
  std::vector<float> onsets(std::min(bins.size(), kMostBinsForTempo));
  for (std::size_t i = 0; i < onsets.size(); ++i) {
    float before = 0;
    for (std::size_t back = 1; back <= std::min<std::size_t>(i, 4); ++back)
      before = max_of(before, bins[i - back]);
    onsets[i] = max_of(bins[i] - before, 0);
  }
  return onsets;
}

// Folds the onsets at a tempo, and gives the strongest phase with its mean onset.
std::pair<Tempo, float> fold_at(const std::vector<float>& onsets, double bpm) {
  const double period = 60 * Waveform::kBinsPerSecond / bpm;
  const auto phases = static_cast<std::size_t>(period);
  std::vector<float> sums(phases + 1);
  const auto beats = static_cast<std::size_t>(static_cast<double>(onsets.size() - 2) / period);
  for (std::size_t beat = 0; beat < beats; ++beat) {
    const float* first = &onsets[static_cast<std::size_t>(static_cast<double>(beat) * period)];
    for (std::size_t phase = 0; phase <= phases; ++phase)
      sums[phase] += first[phase] + first[phase + 1];
  }
  const auto best = std::ranges::max_element(sums);
  // One within a few bins of the next beat is the song's very start.
  const auto phase = static_cast<std::size_t>(best - sums.begin());
  const float seconds =
      phase + 3 > phases ? 0 : static_cast<float>(phase) / Waveform::kBinsPerSecond;
  return {{static_cast<float>(bpm), seconds}, *best / static_cast<float>(beats)};
}

}  // namespace

Waveform Waveform::of(ByteView song) {
  Result<SongReader> reader = SongReader::open(song);
  const Result<LevelTime> length = song_length(song, kBinsPerSecond);
  if (!reader || !length) return {};
  const std::int64_t count = std::min<std::int64_t>(
      length->units / kUnitsPerFrame, std::int64_t{kMaxLevelSeconds} * kBinsPerSecond);
  Waveform waveform;
  float loudest = 1e-6F;
  for (std::int64_t bin = 0; bin < count; ++bin) {
    const std::int64_t first = bin * reader->sample_rate() / kBinsPerSecond;
    const std::int64_t samples =
        std::max<std::int64_t>((bin + 1) * reader->sample_rate() / kBinsPerSecond - first, 1);
    float squares = 0;
    for (const Stereo sample : reader->read(first, samples))
      squares += sample.left * sample.left + sample.right * sample.right;
    const float mean = std::sqrt(squares / static_cast<float>(samples));
    loudest = max_of(loudest, waveform.bins.emplace_back(std::isfinite(mean) ? mean : 0));
  }
  for (float& bin : waveform.bins) bin /= loudest;
  return waveform;
}

float Waveform::peak(double from_seconds, double to_seconds) const {
  const auto bin_at = [&](double place) {
    return bins.begin() +
           static_cast<std::ptrdiff_t>(std::clamp(place, 0.0, static_cast<double>(bins.size())));
  };
  const auto first = bin_at(from_seconds * kBinsPerSecond);
  const auto last = bin_at(to_seconds * kBinsPerSecond + 1);
  return first < last ? *std::max_element(first, last) : 0;
}

std::optional<Tempo> guess_tempo(const Waveform& waveform) {
  constexpr float kStandsOut = 6;  // Times the mean onset, of which a fold sums two.
  const std::vector<float> onsets = onsets_of(waveform);
  if (onsets.size() < std::size_t{4} * Waveform::kBinsPerSecond) return std::nullopt;
  const float mean =
      std::accumulate(onsets.begin(), onsets.end(), 0.0F) / static_cast<float>(onsets.size());
  std::optional<Tempo> best;
  float to_beat = mean * kStandsOut;
  for (int tenths = 800; tenths <= 1800; ++tenths) {
    auto [tempo, strength] = fold_at(onsets, tenths / 10.0);
    // Every other beat is as strong as every one, and most songs have a whole tempo.
    strength *= std::sqrt(tempo.bpm / 120) * (tenths % 10 == 0 ? 1.05F : 1);
    if (strength <= to_beat) continue;
    to_beat = strength;
    best = tempo;
  }
  return best;
}

std::optional<LevelTime> end_of_song(const Level& stage, const MediaFiles& media) {
  const auto song = stage.music ? media.find(stage.music->file) : media.end();
  if (song == media.end()) return std::nullopt;
  const Result<LevelTime> length = song_length(song->second, stage.fps);
  if (!length) return std::nullopt;
  const double whole = std::floor(to_frames(*length) - double{stage.music->offset} * stage.fps);
  return frames(std::clamp(whole, 1.0, static_cast<double>(kMaxLevelSeconds) * stage.fps));
}

Status choose_song(Project& project, const fs::path& path) {
  Editor& editor = project.editor;
  const TempoMap grid_before = editor.tempo();
  const bool has_only_starters = editor.draft().assemble().objects == starter_level().objects;
  const bool is_chosen = editor.try_change("choose song", [&](Edit& edit) -> Status {
    const Result<std::string> name = project.take_in(edit, path);
    if (!name) return name.error();
    const Bytes& song = edit.media().at(*name);
    if (const Result<LevelTime> length = song_length(song, Waveform::kBinsPerSecond); !length) {
      return Error{printable(path.filename().string()) +
                   " cannot be played: " + length.error().message};
    }
    const Waveform waveform = Waveform::of(song);
    const Tempo tempo = guess_tempo(waveform).value_or(Tempo{});
    Level& stage = edit.stage();
    stage.music = Music{.file = *name, .bpm = tempo.bpm};
    stage.editor.tempo.clear();
    if (tempo.bpm > 0)
      stage.editor.tempo = {{from_seconds(tempo.first_beat, stage.fps), tempo.bpm}};
    stage.length = end_of_song(stage, edit.media()).value_or(stage.length);
    if (has_only_starters) move_onto_grid(edit, editor.outline(), grid_before);
    return Ok{};
  });
  if (is_chosen && !has_only_starters) editor.note_grid_change(grid_before);
  if (is_chosen) return Ok{};
  return Error{*std::exchange(editor.complaint, {})};
}

}  // namespace tutti::studio
