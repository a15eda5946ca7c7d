#pragma once

#include <string>

#include "server/host/log.hpp"
#include "shared/core/result.hpp"

namespace tutti {

// Remembers whether something works, and logs only when that changes.
class StorageFault {
 public:
  // `task` completes "cannot ...".
  explicit StorageFault(std::string task) : task_(std::move(task)) {}

  template <class T>
  void follow(const Result<T>& outcome) {
    std::string text = outcome ? "" : "cannot " + task_ + ": " + outcome.error().message;
    if (text_.empty() && !text.empty()) log_warning(text + "; play goes on");
    if (!text_.empty() && text.empty()) log_info("the server can " + task_ + " again");
    text_ = std::move(text);
  }

  // Empty while it works.
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string task_;
  std::string text_;
};

}  // namespace tutti
