#include "shared/selftest/selftest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "server/ctl/subcommand.hpp"
#include "shared/core/version.hpp"
#include "shared/timeline/instruction_sets.hpp"

namespace tutti {
namespace {

void print_selftest_json(std::size_t count, const std::vector<SelfCheck>& failures) {
  nlohmann::ordered_json json{{"ok", failures.empty()},
                              {"rules_version", kRulesVersion},
                              {"checks", count},
                              {"instruction_sets", instruction_sets()},
                              {"failures", nlohmann::ordered_json::array()}};
  for (const SelfCheck& check : failures) {
    json["failures"].push_back({{"subject", check.subject},
                                {"way", check.way},
                                {"expected", check.expected},
                                {"found", check.found}});
  }
  fmt::print("{}\n", json.dump());
}

void print_selftest_text(std::size_t count, const std::vector<SelfCheck>& failures) {
  for (const SelfCheck& check : failures) {
    fmt::print("{} ({}): expected {}, found {}\n", check.subject, check.way, check.expected,
               check.found);
  }
  if (failures.empty()) {
    return fmt::print("ok: all {} hashes of rules version {} are right, on {}\n", count,
                      kRulesVersion, fmt::join(instruction_sets(), ", "));
  }
  fmt::print(
      "failed: {} of {} hashes are wrong, so this build would fall out of step with others\n",
      failures.size(), count);
}

void describe_selftest(Command command) {
  const auto json = std::make_shared<bool>();
  command.flag("--json", *json, "Print the outcome as JSON");
  command.examples({"tuttictl selftest"});
  command.action([json] {
    std::vector<SelfCheck> checks = run_selftest();
    const std::size_t count = checks.size();
    std::erase_if(checks, std::mem_fn(&SelfCheck::passed));
    (*json ? print_selftest_json : print_selftest_text)(count, checks);
    return checks.empty() ? ExitStatus::fine : ExitStatus::failed;
  });
}

const Subcommand kSelftestCommand{
    "selftest", "Checks that this build and processor compute the same bits as all others.",
    describe_selftest};

}  // namespace
}  // namespace tutti
