#pragma once

#include <deque>

#include "client/studio/model/edit.hpp"
#include "client/studio/model/outline.hpp"

namespace tutti::studio {

// Names one state of a document. Undoing and redoing come back to the same one.
enum class Version : std::uint64_t {};

// A valid level, and the steps that led to it.
class Document {
 public:
  // The oldest steps are forgotten beyond either limit, though never the latest.
  static constexpr std::size_t kMaxUndoSteps = 1000;
  static constexpr std::size_t kMaxUndoObjects = 500'000;

  explicit Document(Draft draft);

  [[nodiscard]] const Draft& draft() const { return draft_; }
  [[nodiscard]] const Outline& outline() const;
  [[nodiscard]] Version version() const { return version_; }
  // Changes only when objects go, are relinked or change their spans, and not when new ones come.
  [[nodiscard]] Version spans_version() const { return spans_version_; }

  // Edits with one label join into one step until `end_step`, so that a drag is undone at once.
  // One that is refused changes nothing.
  Status apply(Edit edit);
  void end_step() { is_step_open_ = false; }
  // Takes back the step that has not ended, if any, so that a drag can start over from its origin.
  void retract_step();

  // The labels of what these would undo and redo. Empty if there is nothing.
  [[nodiscard]] std::string undo_label() const { return done_.empty() ? "" : done_.back().label; }
  [[nodiscard]] std::string redo_label() const {
    return undone_.empty() ? "" : undone_.back().label;
  }
  void undo() { move_step(done_, undone_); }
  void redo() { move_step(undone_, done_); }

 private:
  struct Step {
    std::string label;
    Patch patch;
    Version version;  // What the patch leads to.
  };

  void swap_in(Step& step);
  void move_step(std::deque<Step>& from, std::deque<Step>& to);
  void forget_old_steps();

  Draft draft_;
  Version version_;
  Version spans_version_;
  mutable std::optional<Outline> outline_;  // Made when it is asked for.
  std::deque<Step> done_;
  std::deque<Step> undone_;
  bool is_step_open_ = false;
};

}  // namespace tutti::studio
