#pragma once

#include "client/screens/level_loader.hpp"
#include "client/studio/model/storage.hpp"

namespace tutti::studio {

// A path to type, over a list of the folder to click through.
class FileBrowser {
 public:
  // Only files with one of the `endings` are listed. With ".json" among them, a folder that holds a
  // level counts as a file.
  FileBrowser(const fs::path& folder, std::vector<std::string_view> endings);

  // Gives whether the choice was confirmed, by Enter or a double click.
  bool run();
  [[nodiscard]] const std::string& choice() const { return typed_; }
  // Goes into the choice if it is a folder to look in.
  bool enter_choice();

 private:
  struct Entry {
    fs::path path;
    std::string label;
    bool is_choice = false;
  };

  void list(const fs::path& folder);
  [[nodiscard]] bool can_be_chosen(const fs::path& path, bool is_folder) const;

  std::vector<std::string_view> endings_;
  std::vector<Entry> entries_;
  std::string typed_;
  bool wants_keyboard_ = true;
};

}  // namespace tutti::studio
