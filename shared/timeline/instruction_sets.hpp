#pragma once

#include <string_view>
#include <vector>

namespace tutti {

// For tests and benchmarks: the instruction sets that this processor runs, best first; the one in
// use; and a choice among them for the whole process.
[[nodiscard]] std::vector<std::string_view> instruction_sets();
[[nodiscard]] std::string_view instruction_set();
void use_instruction_set(std::string_view name);

}  // namespace tutti
