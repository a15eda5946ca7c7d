#pragma once

#include "client/studio/panels/file_browser.hpp"
#include "client/studio/panels/workbench.hpp"

namespace tutti::studio {

// The questions that stop all other work until they are answered, one at a time.
class Dialogs {
 public:
  void run(Workbench& bench);

 private:
  void prepare(const Workbench& bench);
  void run_asked(Workbench& bench);
  void run_recovery(Workbench& bench);
  void run_welcome(Workbench& bench);
  void run_new(Workbench& bench);
  void run_save_as(Workbench& bench);
  void run_export(Workbench& bench);
  void run_browser(Workbench& bench, const char* title, const char* hint);
  void run_unsaved(Workbench& bench);
  // For a level's name, and the folder in which it gets one of its own.
  void run_place_fields(std::string_view help);
  [[nodiscard]] Result<fs::path> place() const;
  bool succeeds(const Status& status);

  Dialog prepared_ = Dialog::none;
  std::optional<FileBrowser> browser_;
  std::vector<std::string> recoverable_;
  std::vector<fs::path> own_levels_;
  std::string name_;
  std::string folder_;
  bool wants_keyboard_ = false;
  std::string trouble_;
  fs::path file_in_the_way_;  // The export that was asked for once already.
};

}  // namespace tutti::studio
