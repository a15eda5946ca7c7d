#pragma once

#include <functional>
#include <string_view>

#include "shared/level/diagnostics.hpp"
#include "shared/level/level.hpp"

namespace tutti {

// A path such as "objects[3].parent", as a chain on the stack: it is spelled out only for a fault.
// A step must not outlive the one that it was made from.
class LevelPath {
 public:
  explicit LevelPath(std::string_view field) : field_(field) {}

  LevelPath operator/(std::string_view field) const { return {this, field, kNoIndex}; }
  LevelPath operator[](std::size_t index) const { return {this, {}, index}; }
  [[nodiscard]] std::string text() const;

 private:
  static constexpr std::size_t kNoIndex = SIZE_MAX;

  LevelPath(const LevelPath* above, std::string_view field, std::size_t index)
      : above_(above), field_(field), index_(index) {}

  const LevelPath* above_ = nullptr;
  std::string_view field_;
  std::size_t index_ = kNoIndex;
};

class FaultReport {
 public:
  using ListNames = std::function<std::vector<std::string_view>()>;

  explicit FaultReport(Diagnostics& found) : found_(found) {}

  // An empty `fault` is none.
  void add(const LevelPath& where, std::string fault) {
    if (!fault.empty()) record(where, std::move(fault));
  }

  // "unknown parent 'bal'; did you mean 'ball'?"
  void add_unknown(const LevelPath& where, std::string_view kind, std::string_view name,
                   const ListNames& known);

  template <class T>
  void require_defined(const LevelPath& where, std::string_view kind, const std::string& name,
                       const std::map<std::string, T>& defined) {
    if (defined.contains(name)) return;
    add_unknown(where, kind, name, [&] {
      std::vector<std::string_view> names;
      names.reserve(defined.size());
      for (const auto& entry : defined) names.emplace_back(entry.first);
      return names;
    });
  }

  [[nodiscard]] bool is_clean() const { return clean_; }

 private:
  void record(const LevelPath& where, std::string fault);

  Diagnostics& found_;
  bool clean_ = true;
  std::size_t names_compared_ = 0;
};

// A stranger's name in quotes, fit to show.
[[nodiscard]] std::string in_quotes(std::string_view name);

}  // namespace tutti
