#include "shared/builtin/music/synth.hpp"

#include <array>

#include "shared/core/random.hpp"
#include "shared/math/trig.hpp"

namespace tutti::builtin {
namespace {

constexpr float kSamplesPerSecond = kSongRate;
constexpr int kCycleBits = 10;
constexpr std::size_t kCycleSize = 1 << kCycleBits;

// One period of a wave, and its first sample again.
using Cycle = std::array<float, kCycleSize + 1>;

// A note starts bright and loud, and settles to a duller wave at its `sustain`.
struct Timbre {
  float loudness = 0;
  float bright = 0;  // Each overtone against the one below, on top of a sawtooth's own fall.
  float dull = 0;
  float even_overtones = 1;  // 0 is hollow, like a square wave.
  float chorus = 0;          // How far two quieter copies are detuned, as a share of the pitch.
  float attack = 0.003F;     // Times are in seconds.
  float half_life = 0;
  float sustain = 0;
  float release = 0;
};

// clang-format off
constexpr std::array<Timbre, 5> kTimbres{{
  // loudness bright dull   even   chorus   attack  half   sustain release
  {0.22F,     0.93F, 0.83F, 0.55F, 0.0035F, 0.006F, 0.14F, 0.62F,  0.07F},  // lead
  {0.30F,     0.62F, 0.10F, 1,     0.0015F, 0.003F, 0.22F, 0,      0.45F},  // bell
  {0.16F,     0.93F, 0.45F, 0.25F, 0,       0.002F, 0.06F, 0,      0.12F},  // pluck
  {0.075F,    0.90F, 0.84F, 1,     0.0060F, 0.090F, 0.60F, 0.80F,  0.25F},  // pad
  {0.33F,     0.95F, 0.70F, 1,     0,       0.004F, 0.07F, 0.70F,  0.02F},  // bass
}};
// clang-format on

int samples_in(float seconds) { return static_cast<int>(seconds * kSamplesPerSecond); }
float ratio_of(int part, int whole) { return static_cast<float>(part) / static_cast<float>(whole); }

// Halves in each `half_life` seconds.
class Decay {
 public:
  explicit Decay(float half_life) : factor_(two_to_the(-1 / (half_life * kSamplesPerSecond))) {}

  // It stops short of the subnormal numbers, which are slow.
  float next() { return level_ = max_of(level_ * factor_, 1e-9F); }

 private:
  float factor_;
  float level_ = 1;
};

// Holds only the overtones that the sample rate can carry, so nothing aliases.
Cycle cycle_of(float hertz, float fall, float even_overtones) {
  static const Cycle sine = [] {
    Cycle wave;
    for (std::size_t i = 0; i < wave.size(); ++i) {
      wave[i] = heading(2 * kPi * static_cast<float>(i) / kCycleSize).y;
    }
    return wave;
  }();
  Cycle cycle{};
  float strength = 1;
  for (std::size_t n = 1; strength > 0.03F; ++n) {
    const auto multiple = static_cast<float>(n);
    if (hertz * multiple > 0.45F * kSamplesPerSecond) break;
    const float weight = strength / multiple * (n % 2 == 0 ? even_overtones : 1);
    for (std::size_t i = 0; i < cycle.size(); ++i) cycle[i] += weight * sine[i * n % kCycleSize];
    strength *= fall;
  }
  return cycle;
}

struct Oscillator {
  std::uint32_t phase = 0;  // A whole period is 2^32.
  std::uint32_t stride = 0;
  float gain = 0;

  float next(const Cycle& dull, const Cycle& bright, float brightness) {
    const std::uint32_t index = phase >> (32 - kCycleBits);
    const float share = static_cast<float>((phase >> (16 - kCycleBits)) & 0xffff) / 65'536;
    phase += stride;
    return gain * mix(mix(dull[index], dull[index + 1], share),
                      mix(bright[index], bright[index + 1], share), brightness);
  }
};

Samples tone(const Timbre& timbre, int pitch, int held) {
  const float hertz = 440 * two_to_the(ratio_of(pitch - 69, 12));
  const Cycle bright = cycle_of(hertz, timbre.bright, timbre.even_overtones);
  const Cycle dull = cycle_of(hertz, timbre.dull, timbre.even_overtones);
  const auto stride = [hertz](float detune) {
    return static_cast<std::uint32_t>(hertz * (1 + detune) / kSamplesPerSecond * 0x1p32F);
  };
  std::vector<Oscillator> oscillators{{0, stride(0), 1}};
  if (timbre.chorus > 0) {
    oscillators.push_back({0x4000'0000, stride(timbre.chorus), 0.35F});
    oscillators.push_back({0xb000'0000, stride(-1.3F * timbre.chorus), 0.35F});
  }

  const int attack = samples_in(timbre.attack);
  const int release = samples_in(timbre.release);
  Samples sound(held + release);
  Decay settling{timbre.half_life};
  for (int i = 0; i < held + release; ++i) {
    const float freshness = settling.next();
    float gain = timbre.loudness * mix(timbre.sustain, 1, freshness);
    if (i < attack) gain *= ratio_of(i, attack);
    if (i > held) gain *= ratio_of(held + release - i, release);
    for (Oscillator& oscillator : oscillators) {
      sound[i] += gain * oscillator.next(dull, bright, freshness);
    }
  }
  return sound;
}

// A sine that drops to its pitch: the skin of a drum.
struct Thump {
  float loudness = 0;
  float from_hertz = 0;
  float to_hertz = 0;
  float half_life = 1;
};

// Noise without its low end: its wires, or a cymbal.
struct Hiss {
  float loudness = 0;
  float thinness = 0;  // From 0 to 1: how much of the low end is taken away.
  float half_life = 1;
};

Samples drum(float seconds, const Thump& thump, const Hiss& hiss) {
  const int count = samples_in(seconds);
  Samples sound(count);
  Decay drop{0.014F};
  Decay body{thump.half_life};
  Decay wash{hiss.half_life};
  Random noise{static_cast<std::uint64_t>(count)};
  float angle = 0;
  float low = 0;
  for (int i = 0; i < count; ++i) {
    const float white = noise.between(-1, 1);
    low += hiss.thinness * (white - low);
    const float skin = thump.loudness > 0 ? thump.loudness * body.next() * heading(angle).y : 0;
    angle += 2 * kPi / kSamplesPerSecond * mix(thump.to_hertz, thump.from_hertz, drop.next());
    const float ending = min_of(3 * ratio_of(count - i, count), 1);
    sound[i] = ending * (skin + hiss.loudness * wash.next() * (white - low));
  }
  return sound;
}

// A band of noise that climbs and swells.
Samples riser(int held) {
  Samples sound(held);
  Random noise{1};
  float low = 0;
  float band = 0;
  for (int i = 0; i < held; ++i) {
    const float share = ratio_of(i, held);
    const float turn = mix(0.08F, 0.95F, share * share);
    low += turn * band;
    band += turn * (noise.between(-1, 1) - low - 0.6F * band);
    sound[i] = 0.1F * band * share * min_of(40 * (1 - share), 1);
  }
  return sound;
}

}  // namespace

Samples play_note(Voice voice, int pitch, int held) {
  switch (voice) {
    case Voice::kick: return drum(0.24F, {0.8F, 210, 50, 0.075F}, {0.2F, 0.3F, 0.003F});
    case Voice::snare: return drum(0.22F, {0.3F, 290, 180, 0.03F}, {0.42F, 0.2F, 0.04F});
    case Voice::hat: return drum(0.06F, {}, {0.6F, 0.75F, 0.012F});
    case Voice::open_hat: return drum(0.2F, {}, {0.42F, 0.75F, 0.05F});
    case Voice::crash: return drum(1.8F, {}, {0.32F, 0.55F, 0.33F});
    case Voice::riser: return riser(held);
    default: return tone(kTimbres.at(static_cast<std::size_t>(voice)), pitch, held);
  }
}

}  // namespace tutti::builtin
