#pragma once

#include "client/studio/model/any_track.hpp"
#include "client/studio/model/document.hpp"
#include "client/studio/model/job.hpp"
#include "protocol/session/instant.hpp"

namespace tutti::studio {

struct Finding {
  std::string message;
  bool is_error = false;
  Subject subject = Subject::level;
  std::optional<KeyRef> key;
};

// What `tuttictl check` would say.
[[nodiscard]] std::vector<Finding> check_draft(const Draft& draft);

// Checks on another thread, once a document has been left alone for a moment.
class Checker {
 public:
  static constexpr Duration kRest = std::chrono::milliseconds{400};

  void follow(const Document& document, Instant now);
  [[nodiscard]] const std::vector<Finding>& findings() const { return findings_; }

 private:
  Job<std::vector<Finding>> checking_;
  std::vector<Finding> findings_;
  Version seen_{};
  Version checked_{};
  Instant seen_at_;
};

}  // namespace tutti::studio
