#include "shared/selftest/selftest.hpp"

#include "shared/builtin/builtin.hpp"
#include "shared/selftest/samples.hpp"
#include "shared/timeline/instruction_sets.hpp"

namespace tutti {
namespace {

constexpr std::string_view kGoldenLines{
#include "shared/selftest/golden.txt.inc"
};

std::string golden_hash_of(const std::string& subject) {
  const std::string start = "\n" + subject + " ";
  const std::size_t at = kGoldenLines.find(start);
  if (at == std::string_view::npos) return "nothing";
  const std::string_view rest = kGoldenLines.substr(at + start.size());
  return std::string{rest.substr(0, rest.find('\n'))};
}

SelfCheck self_check(const std::string& subject, std::string_view way, std::string found) {
  return {subject, std::string{way}, golden_hash_of(subject), std::move(found)};
}

void check_on_vectors(const Sample& given, std::string_view way, std::vector<SelfCheck>& checks) {
  const Sample sample{given.name, given.loaded};  // Baked again, since baking uses vectors too.
  checks.push_back(self_check(sample.name + " scenes", way,
                              hash_of_scenes(sample.baked, Evaluator::vectors).hex()));
  for (const Mode mode : kModes) {
    checks.push_back(self_check(sample.name + " " + std::string{mode_name(mode)}, way,
                                play_sample(sample, mode).result.final_hash.hex()));
  }
}

}  // namespace

std::vector<SelfCheck> run_selftest() {
  std::vector<SelfCheck> checks;
  const std::vector<Sample> samples = sample_levels();
  for (const Sample& sample : samples) {
    checks.push_back(self_check(sample.name + " id", "plain", sample.loaded.id.hex()));
    checks.push_back(self_check(sample.name + " scenes", "plain",
                                hash_of_scenes(sample.baked, Evaluator::plain).hex()));
  }
  const std::string_view usual = instruction_set();
  for (const std::string_view way : instruction_sets()) {
    use_instruction_set(way);
    for (const Sample& sample : samples) check_on_vectors(sample, instruction_set(), checks);
  }
  use_instruction_set(usual);

  // Each program makes these for itself, songs included, and replays name them by id.
  for (const std::string& name : builtin_level_names()) {
    checks.push_back(self_check(name + " id", "plain", builtin_level(name)->id.hex()));
  }
  return checks;
}

}  // namespace tutti
