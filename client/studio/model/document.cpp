#include "client/studio/model/document.hpp"

#include <atomic>
#include <utility>

#include "client/studio/model/links.hpp"

namespace tutti::studio {
namespace {

// No two documents share one, so whatever remembers a version notices another level too.
Version fresh_version() {
  static std::atomic<std::uint64_t> latest;
  return Version{++latest};
}

}  // namespace

Document::Document(Draft draft)
    : draft_(std::move(draft)), version_(fresh_version()), spans_version_(version_) {}

const Outline& Document::outline() const {
  if (!outline_) outline_.emplace(draft_);
  return *outline_;
}

void Document::swap_in(Step& step) {
  const bool relinks_old = !step.patch.only_appends_to(draft_) && step.patch.relinks(draft_);
  if (relinks_old || step.patch.changes_spans(draft_)) spans_version_ = fresh_version();
  if (relinks_old) outline_.reset();
  step.patch.swap_with(draft_);
  if (outline_) outline_->take_in_new_slots(draft_);
  std::swap(version_, step.version);
}

Status Document::apply(Edit edit) {
  assert(&edit.base() == &draft_);
  std::string label = edit.label();
  Result<Patch> patch = std::move(edit).finish();
  if (!patch) return patch.error();
  if (patch->is_empty()) return Ok{};

  if (patch->relinks(draft_)) {
    if (Status linked = check_links(draft_, outline(), *patch); !linked) return linked;
  }
  Step step{std::move(label), *std::move(patch), fresh_version()};
  swap_in(step);
  undone_.clear();
  if (std::exchange(is_step_open_, true) && done_.back().label == step.label) {
    Patch& earlier = done_.back().patch;  // Where both hold a part, the earlier one counts.
    earlier.items.merge(step.patch.items);
    if (!earlier.stage) earlier.stage = step.patch.stage;
    if (!earlier.media) earlier.media = step.patch.media;
  } else {
    done_.push_back(std::move(step));
  }
  forget_old_steps();
  return Ok{};
}

void Document::retract_step() {
  if (!std::exchange(is_step_open_, false)) return;
  swap_in(done_.back());
  done_.pop_back();
}

void Document::move_step(std::deque<Step>& from, std::deque<Step>& to) {
  end_step();
  if (from.empty()) return;
  swap_in(from.back());
  to.push_back(std::move(from.back()));
  from.pop_back();
}

void Document::forget_old_steps() {
  std::size_t objects = 0;
  for (const Step& step : done_) objects += step.patch.items.size();
  while (done_.size() > kMaxUndoSteps || (objects > kMaxUndoObjects && done_.size() > 1)) {
    objects -= done_.front().patch.items.size();
    done_.pop_front();
  }
}

}  // namespace tutti::studio
