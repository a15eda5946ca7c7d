#pragma once

#include "client/studio/gui/widgets.hpp"
#include "client/studio/panels/workbench.hpp"

namespace tutti::studio {

// A window that shows every ease, compares some, and gives one to the selected keys.
class EasePicker {
 public:
  static constexpr std::size_t kMaxPinned = 3;

  void run(Workbench& bench);

 private:
  struct Contender {
    Ease ease;
    Color color;
    std::string_view role;
  };

  void run_grid(Workbench& bench, const Rect& box);
  void run_cell(Workbench& bench, const Ease& ease, const Rect& box, std::string_view label);
  void run_handles(Workbench& bench, const Rect& unit_box);
  void run_footer(Workbench& bench, std::size_t key_count);
  void choose(Workbench& bench, const Ease& ease);
  [[nodiscard]] std::vector<Contender> contenders() const;
  void draw_race(const Rect& box, float time) const;
  // Gives where the unit square lies.
  Rect draw_positions(const Rect& box, float time) const;
  void draw_speeds(const Rect& box, float time) const;

  Ease current_;
  Ease bezier_{EaseKind::bezier, {0.6F, 0, 0.2F, 1}};
  std::optional<Ease> pointed_;
  std::vector<Ease> pinned_;
};

}  // namespace tutti::studio
