#include "shared/builtin/music/score.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstring>
#include <map>
#include <tuple>

#include "shared/core/byte_io.hpp"
#include "shared/core/wav.hpp"
#include "shared/math/vec2.hpp"

namespace tutti::builtin {
namespace {

constexpr float kSongPeak = 0.85F;  // Leaves room for what resampling adds between samples.

// The lowest MIDI numbers of the octaves in which chords are voiced.
constexpr int kBassFloor = 33;
constexpr int kPadFloor = 55;
constexpr int kPluckFloor = 55;

struct Note {
  Voice voice = Voice::lead;
  int pitch = 0;
  int start = 0;  // In samples, like `held`.
  int held = 0;
  float gain = 1;
};

int digit_of(char hex) { return hex <= '9' ? hex - '0' : hex - 'a' + 10; }

// Turns a score's steps into notes.
class Arranger {
 public:
  explicit Arranger(const Score& score)
      : tonic_(score.tonic), scale_(score.scale), beat_(60 * kSongRate / score.bpm) {
    assert(15 * kSongRate % score.bpm == 0);
    for (std::size_t i = 0; i < score.passages.size(); ++i) {
      const Passage& passage = score.passages[i];
      const int end =
          i + 1 < score.passages.size() ? score.passages[i + 1].first_beat : score.beats;
      for (const Part& part : passage.parts) add_part(passage, part, end);
      if (i == 0) continue;
      notes_.push_back({Voice::riser, 0, (passage.first_beat - 4) * beat_, 4 * beat_});
      notes_.push_back({Voice::crash, 0, passage.first_beat * beat_});
    }
  }

  [[nodiscard]] const std::vector<Note>& notes() const { return notes_; }
  [[nodiscard]] int samples_per_beat() const { return beat_; }

 private:
  void add_part(const Passage& passage, const Part& part, int end_beat) {
    std::string steps{part.steps};
    std::erase(steps, ' ');
    const int step = beat_ / part.steps_per_beat;
    const int count = (end_beat - passage.first_beat) * part.steps_per_beat;
    const auto sign_at = [&steps](int index) { return steps[index % steps.size()]; };
    for (int i = 0; i < count; ++i) {
      if (sign_at(i) == '.' || sign_at(i) == '-') continue;
      int length = 1;
      while (i + length < count && sign_at(i + length) == '-') ++length;
      const int bar = i / (4 * part.steps_per_beat);
      strike({part.voice, 0, passage.first_beat * beat_ + i * step, length * step},
             digit_of(sign_at(i)), digit_of(passage.chords[bar % passage.chords.size()]));
    }
  }

  void strike(Note note, int digit, int chord) {
    const auto add = [&](int pitch) {
      note.pitch = pitch;
      notes_.push_back(note);
    };
    const int interval = pitch_of(chord + digit) - pitch_of(chord);
    switch (note.voice) {
      case Voice::lead:
      case Voice::bell: return add(pitch_of(digit));
      case Voice::pluck: return add(voiced(chord, kPluckFloor) + interval);
      case Voice::bass: return add(voiced(chord, kBassFloor) + interval);
      case Voice::pad:
        for (const int third : {0, 2, 4}) add(voiced(chord + digit + third, kPadFloor));
        return;
      default:
        note.gain = static_cast<float>(digit) / 9;
        note.held = 0;
        return add(0);
    }
  }

  [[nodiscard]] int pitch_of(int degree) const {
    return tonic_ + 12 * (degree / 7) + scale_[degree % 7];
  }

  [[nodiscard]] int voiced(int degree, int floor) const {
    return floor + (pitch_of(degree) - floor + 120) % 12;
  }

  int tonic_;
  std::array<int, 7> scale_;
  int beat_;
  std::vector<Note> notes_;
};

// In blocks of a fixed size, through a copy, which compilers turn into vector instructions.
void add_scaled(std::span<const float> sound, float gain, std::span<float> tape) {
  constexpr std::size_t kBlock = 4;
  const std::size_t count = std::min(sound.size(), tape.size()) / kBlock * kBlock;
  for (std::size_t first = 0; first < count; first += kBlock) {
    std::array<float, kBlock> sums;
    for (std::size_t i = 0; i < kBlock; ++i) sums[i] = tape[first + i] + gain * sound[first + i];
    std::memcpy(&tape[first], sums.data(), sizeof sums);
  }
}

// Adds the notes of the voices from `first` to `last`, playing each distinct one only once.
void overdub(const std::vector<Note>& notes, Voice first, Voice last, Samples& tape) {
  std::map<std::tuple<Voice, int, int>, Samples> played;
  for (const Note& note : notes) {
    if (note.voice < first || note.voice > last) continue;
    Samples& sound = played[{note.voice, note.pitch, note.held}];
    if (sound.empty()) sound = play_note(note.voice, note.pitch, note.held);
    add_scaled(sound, note.gain, std::span{tape}.subspan(note.start));
  }
}

// Three repeats, each quieter by the same factor.
void add_echo(int delay, Samples& tape) {
  constexpr float kRepeat = 0.3F;
  const std::span all{tape};
  for (const int repeats : {1, 2}) {
    const int gap = repeats * delay;
    // From the end, so that no echo is heard again in the same pass.
    for (auto first = std::ssize(tape) / gap * gap; first > 0; first -= gap) {
      add_scaled(all.subspan(first - gap, gap), repeats == 1 ? kRepeat : kRepeat * kRepeat,
                 all.subspan(first));
    }
  }
}

// All that is on the tape makes way for each kick, which keeps the beat clear and the peaks low.
void duck_under_kicks(const std::vector<Note>& notes, Samples& tape) {
  constexpr int kDown = kSongRate / 200;
  constexpr int kUp = kSongRate / 6;
  constexpr float kDepth = 0.65F;
  for (const Note& note : notes) {
    if (note.voice != Voice::kick) continue;
    const int last = std::min(kUp, static_cast<int>(tape.size()) - note.start);
    for (int i = std::max(-kDown, -note.start); i < last; ++i) {
      const float away = static_cast<float>(i) * (i < 0 ? -1.0F / kDown : 1.0F / kUp);
      tape[note.start + i] *= 1 - kDepth * note.gain * (1 - away * away);
    }
  }
}

void fade_out(Samples& tape) {
  for (int i = 0; i < kSongRate; ++i) {
    tape[tape.size() - 1 - i] *= static_cast<float>(i) / kSongRate;
  }
}

Bytes wav_of(const Samples& tape) {
  float peak = 0;
  for (const float sample : tape) {
    if (std::abs(sample) > peak) [[unlikely]]
      peak = std::abs(sample);
  }
  const float gain = kSongPeak * INT16_MAX / peak;
  Bytes file = wav_header(static_cast<std::uint32_t>(2 * tape.size()), kSongRate);
  const std::size_t header = file.size();
  file.resize(header + 2 * tape.size());
  std::uint8_t* out = &file[header];
  for (const float sample : tape) {
    const auto level = static_cast<std::int32_t>(sample * gain);
    *out++ = static_cast<std::uint8_t>(level);
    *out++ = static_cast<std::uint8_t>(level >> 8);
  }
  return file;
}

}  // namespace

Bytes record_song(const Score& score) {
  const Arranger arranger{score};
  const std::vector<Note>& notes = arranger.notes();
  const int beat = arranger.samples_per_beat();
  Samples tape(static_cast<std::size_t>(score.beats) * beat);
  overdub(notes, Voice::lead, Voice::pluck, tape);
  add_echo(beat * 3 / 4, tape);
  overdub(notes, Voice::pad, Voice::bass, tape);
  duck_under_kicks(notes, tape);
  overdub(notes, Voice::kick, Voice::riser, tape);
  fade_out(tape);
  return wav_of(tape);
}

}  // namespace tutti::builtin
