#include "client/screens/parts/name_dialog.hpp"

#include "shared/core/text.hpp"
#include "shared/replay/header.hpp"

namespace tutti {

NameDialog::NameDialog(std::string question, std::string present_name)
    : question_(std::move(question)),
      present_name_(std::move(present_name)),
      name_(kMaxNameBytes, present_name_) {
  name_.select_all();
}

std::optional<std::string> NameDialog::run(const Page& page, const MenuEvent& event) {
  Ui ui{page, event, ui_};
  ui.page().dialog({{360, 130}, {560, 280}}, question_);
  ui.page().write("Others see it in rooms and on leaderboards.", {{390, 196}, {500, 30}},
                  {18, kQuietInk});
  const bool is_sent = ui.text_field(name_, present_name_, {{390, 244}, {500, 54}});
  const bool is_pressed = ui.button("Done", {{390, 322}, {500, 56}}, Emphasis::primary);
  if (ui.take_back()) return present_name_;
  if (!is_sent && !is_pressed) return std::nullopt;
  const std::string_view name = trimmed(name_.text());
  return name.empty() ? present_name_ : std::string{name};
}

}  // namespace tutti
