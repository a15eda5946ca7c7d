#include "shared/selftest/samples.hpp"

#include "shared/replay/offline_match.hpp"

namespace tutti {
namespace {

constexpr std::array kSampleFiles{SampleFile{
                                      "every_value",
#include "shared/selftest/every_value.json.inc"
                                  },
                                  SampleFile{
                                      "every_ease",
#include "shared/selftest/every_ease.json.inc"
                                  },
                                  SampleFile{
                                      "every_repeat",
#include "shared/selftest/every_repeat.json.inc"
                                  },
                                  SampleFile{
                                      "arrhythmia",
#include "shared/selftest/arrhythmia.lsb.inc"
                                  },
                                  SampleFile{
                                      "afterbeat",
#include "shared/selftest/afterbeat.vgd.inc"
                                  },
                                  SampleFile{
                                      "bullet_hero",
#include "shared/selftest/bullet_hero.json.inc"
                                  }};

LoadedLevel sound_level(Result<LoadedLevel> loaded) {
  if (!loaded) throw std::logic_error("a sample level is broken: " + loaded.error().message);
  return *std::move(loaded);
}

std::vector<ScriptEntry> sample_script() {
  return {{.tick{10}, .move{0.3F, -0.8F}},
          {.tick{50}, .move{-1, 1}, .dash = true},
          {.tick{90}, .cursor = Vec2{2.7F, 1.1F}},
          {.tick{200}, .cursor = Vec2{-6, -3.3F}, .dash = true},
          {.tick{260}, .move{1, 0}}};
}

}  // namespace

std::span<const SampleFile> sample_files() { return kSampleFiles; }

std::vector<Sample> sample_levels() {
  std::vector<Sample> samples;
  for (const SampleFile& file : kSampleFiles) {
    Diagnostics ignored;
    samples.push_back({std::string{file.name}, sound_level(parse_level(file.text, ignored))});
  }
  Level affine = *samples.front().loaded.level;
  affine.hierarchy = Hierarchy::affine;
  samples.push_back({"every_value_affine", sound_level(adopt_level(std::move(affine)))});
  return samples;
}

SampleMatch play_sample(const Sample& sample, Mode mode) {
  constexpr TickCount kTimeLimit{15 * kTicksPerSecond};
  const bool is_team = is_team_mode(mode);
  std::vector<std::unique_ptr<Bot>> bots;
  bots.push_back(make_scripted_bot(sample_script()));
  bots.push_back(make_bot(BotStyle::wander, 1));
  // One who dodges would keep a team from ever being sent back to a checkpoint.
  bots.push_back(make_bot(mode == Mode::coop ? BotStyle::idle : BotStyle::dodge, 2));
  const MatchHeader header{.level = sample.loaded.id,
                           .level_title = sample.name,
                           .options = {mode, is_team ? 1 : 3, is_team ? 130 : 100, Seed{7}},
                           .seed_source = SeedSource::chosen,
                           .players = std::vector<PlayerInfo>(bots.size(), {"bot", {}, true})};
  OfflineMatch match{header, sample.baked, std::move(bots), kTimeLimit};
  while (!match.match().finished) match.step();
  return {match.result(), match.take_replay()};
}

}  // namespace tutti
