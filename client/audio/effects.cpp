#include "client/audio/effects.hpp"

#include <algorithm>
#include <cmath>

#include "client/audio/stereo.hpp"
#include "shared/core/random.hpp"
#include "shared/math/trig.hpp"

namespace tutti {
namespace {

// A sine, or a band of noise, that glides from one pitch to another as it dies away.
struct Glide {
  float start = 0;
  float seconds = 0;
  float from_hertz = 0;
  float to_hertz = 0;
  float loudness = 0;
  bool is_noise = false;
};

std::vector<Glide> glides_of(Effect effect) {
  switch (effect) {
    case Effect::dash: return {{0, 0.18F, 700, 4200, 0.3F, true}, {0, 0.1F, 260, 620, 0.08F}};
    case Effect::hit: return {{0, 0.28F, 240, 50, 0.45F}, {0, 0.2F, 3000, 400, 0.4F, true}};
    case Effect::checkpoint:  // Octaves and a fifth, which suit most keys.
      return {{0, 0.35F, 880, 880, 0.18F},
              {0.07F, 0.4F, 1319, 1319, 0.16F},
              {0.14F, 0.6F, 1760, 1760, 0.14F}};
    case Effect::death:
      return {
          {0, 0.9F, 180, 32, 0.36F}, {0, 0.7F, 900, 110, 0.1F}, {0, 0.8F, 3600, 120, 0.35F, true}};
    case Effect::touch: return {{0, 0.9F, 330, 880, 0.2F}};  // It rises until the return.
    case Effect::rescue: return {{0, 0.25F, 880, 880, 0.2F}, {0.06F, 0.45F, 1760, 1760, 0.16F}};
    case Effect::menu: return {{0, 0.06F, 880, 990, 0.16F}};
  }
  return {};
}

void add_glide(const Glide& glide, float sample_rate, std::vector<float>& sound) {
  constexpr float kAttackSamples = 130;
  const auto first = static_cast<std::size_t>(glide.start * sample_rate);
  const auto count = static_cast<std::size_t>(glide.seconds * sample_rate);
  sound.resize(std::max(sound.size(), first + count));
  Random noise{count};
  float phase = 0;
  float low = 0;
  float band = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const float share = static_cast<float>(i) / static_cast<float>(count);
    const float hertz = glide.from_hertz * std::pow(glide.to_hertz / glide.from_hertz, share);
    const float turn = 2 * kPi * hertz / sample_rate;
    phase += turn;
    low += turn * band;
    band += turn * (noise.between(-1, 1) - low - 0.7F * band);
    const float attack = std::min(static_cast<float>(i) / kAttackSamples, 1.0F);
    const float envelope = attack * (1 - share) * (1 - share);
    sound[first + i] += glide.loudness * envelope * (glide.is_noise ? band : std::sin(phase));
  }
}

}  // namespace

std::vector<float> effect_samples(Effect effect, int sample_rate) {
  std::vector<float> sound;
  for (const Glide& glide : glides_of(effect))
    add_glide(glide, static_cast<float>(sample_rate), sound);
  return sound;
}

std::vector<std::int16_t> synthesise_effect(Effect effect) {
  const std::vector<float> sound = effect_samples(effect, kEffectSampleRate);
  std::vector<std::int16_t> samples(sound.size());
  std::ranges::transform(sound, samples.begin(), to_pcm16);
  return samples;
}

}  // namespace tutti
