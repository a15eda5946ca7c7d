#pragma once

#include "client/ui/ui.hpp"

namespace tutti {

// Asks what someone is to be called.
class NameDialog {
 public:
  NameDialog(std::string question, std::string present_name);

  // Gives the name once the dialog is closed. Without an answer that is the present one.
  [[nodiscard]] std::optional<std::string> run(const Page& page, const MenuEvent& event);

 private:
  std::string question_;
  std::string present_name_;
  LineEditor name_;
  UiState ui_;
};

}  // namespace tutti
