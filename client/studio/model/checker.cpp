#include "client/studio/model/checker.hpp"

#include <utility>

#include "shared/core/text.hpp"
#include "shared/level/traps.hpp"
#include "shared/level/validate.hpp"
#include "shared/level_io/images.hpp"
#include "shared/sim/lethal_checkpoints.hpp"

namespace tutti::studio {
namespace {

// For a path that ends like "position[2].ease".
std::optional<KeyRef> key_named(const Draft& draft, Subject subject, std::string_view path) {
  const std::size_t open = path.rfind('[');
  if (open == std::string_view::npos) return std::nullopt;
  const std::string_view before = path.substr(0, open);
  const std::optional<TrackRef> track = find_track(subject, before.substr(before.rfind('.') + 1));
  const auto index = parse_whole(path.substr(open + 1, path.rfind(']') - open - 1));
  if (!track || !index) return std::nullopt;
  const AnyTrack keys = read_track(draft, *track);
  if (*index < 0 || *index >= std::ssize(keys)) return std::nullopt;
  return KeyRef{*track, keys[*index].time};
}

Finding finding_of(const Draft& draft, const Diagnostic& entry, bool is_error) {
  Subject subject = draft.object_at(entry.path).value_or(Subject::level);
  if (entry.path.starts_with("camera")) subject = Subject::camera;
  if (entry.path.starts_with("player")) subject = Subject::player;
  if (entry.path.starts_with("post")) subject = Subject::effects;
  return {entry.message, is_error, subject, key_named(draft, subject, entry.path)};
}

}  // namespace

std::vector<Finding> check_draft(const Draft& draft) {
  const auto whole = std::make_shared<const Level>(draft.assemble());
  const Level& level = *whole;
  Diagnostics found;
  validate(level, found);
  check_images(level, *draft.media, found);
  if (found.errors.empty()) {
    for (Diagnostic& trap : find_traps(level)) found.warn(std::move(trap));
  }
  if (found.errors.empty() && !level.checkpoints.empty()) {
    for (Diagnostic& lethal : find_lethal_checkpoints(std::make_shared<const BakedLevel>(whole)))
      found.warn(std::move(lethal));
  }
  std::vector<Finding> findings;
  findings.reserve(found.errors.size() + found.warnings.size());
  for (const Diagnostic& entry : found.errors) findings.push_back(finding_of(draft, entry, true));
  for (const Diagnostic& entry : found.warnings)
    findings.push_back(finding_of(draft, entry, false));
  return findings;
}

void Checker::follow(const Document& document, Instant now) {
  if (auto found = checking_.take()) findings_ = *std::move(found);
  if (std::exchange(seen_, document.version()) != document.version()) seen_at_ = now;
  if (checking_.is_busy() || checked_ == seen_ || now - seen_at_ < kRest) return;
  checked_ = seen_;
  checking_.start([draft = document.draft()] { return check_draft(draft); });
}

}  // namespace tutti::studio
