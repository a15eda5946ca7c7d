#include "client/studio/model/edit.hpp"

#include "shared/core/hash.hpp"

namespace tutti::studio {
namespace {

Status check_values(const Level& stage, const Patch& patch) {
  Level probe = stage;
  for (const auto& [subject, item] : patch.items) {
    if (!item) continue;
    Object& alone = probe.objects.emplace_back(item->object);
    alone.id = alone.parent = "";
  }
  return check_level(probe);
}

}  // namespace

void Patch::swap_with(Draft& draft) {
  for (auto& [subject, item] : items) {
    if (slot_of(subject) >= draft.items.size()) draft.items.resize(slot_of(subject) + 1);
    draft.items[slot_of(subject)].swap(item);
  }
  if (stage) draft.stage.swap(stage);
  if (media) draft.media.swap(media);
}

bool Patch::relinks(const Draft& draft) const {
  return std::ranges::any_of(items, [&](const auto& entry) {
    const Item* before = draft.find(entry.first);
    const Item* after = entry.second.get();
    if (before == nullptr || after == nullptr) return before != after;
    return before->home != after->home || before->object.id != after->object.id ||
           before->object.parent != after->object.parent ||
           before->object.prefab != after->object.prefab ||
           before->object.repeat != after->object.repeat;
  });
}

bool Patch::changes_spans(const Draft& draft) const {
  if (stage && stage->length != draft.stage->length) return true;
  return std::ranges::any_of(items, [&](const auto& entry) {
    const Item* before = draft.find(entry.first);
    return before != nullptr && entry.second &&
           (before->object.start != entry.second->object.start ||
            before->object.duration != entry.second->object.duration);
  });
}

Item& Edit::item(Subject subject) {
  std::shared_ptr<Item>& copy = items_[subject];
  if (!copy) copy = std::make_shared<Item>(*base_.items.at(slot_of(subject)));
  return *copy;
}

const Item* Edit::find(Subject subject) const {
  const auto own = items_.find(subject);
  return own != items_.end() ? own->second.get() : base_.find(subject);
}

std::vector<Subject> Edit::touched() const {
  std::vector<Subject> subjects;
  subjects.reserve(items_.size());
  for (const auto& [subject, item] : items_) subjects.push_back(subject);
  return subjects;
}

Level& Edit::stage() {
  if (!stage_) stage_ = std::make_shared<Level>(*base_.stage);
  return *stage_;
}

Subject Edit::add(Item item) {
  const std::size_t used = items_.empty() ? 0 : slot_of(items_.rbegin()->first) + 1;
  const Subject subject = subject_in(std::max(used, base_.items.size()));
  items_[subject] = std::make_shared<Item>(std::move(item));
  return subject;
}

void Edit::add_file(const std::string& name, Bytes content) {
  stage().media[name] = sha256(content);
  auto files = std::make_shared<MediaFiles>(media());
  (*files)[name] = std::move(content);
  media_ = std::move(files);
}

void Edit::replace_all(const Draft& other) {
  for (std::size_t slot = 0; slot < std::max(base_.items.size(), other.items.size()); ++slot) {
    const Item* item = other.find(subject_in(slot));
    items_[subject_in(slot)] = item != nullptr ? std::make_shared<Item>(*item) : nullptr;
  }
  replaces_all_ = true;
  stage() = *other.stage;
  if (other.stage->media != base_.stage->media) media_ = other.media;
}

Result<Patch> Edit::finish() && {
  Patch patch{.media = std::move(media_)};
  if (stage_ && *stage_ != *base_.stage) patch.stage = std::move(stage_);
  for (auto& [subject, item] : items_) {
    const Item* before = base_.find(subject);
    const bool is_same = item && before != nullptr ? *item == *before : item.get() == before;
    if (!is_same) patch.items.emplace(subject, std::move(item));
  }
  const Status valid = check_values(patch.stage ? *patch.stage : *base_.stage, patch);
  if (!valid) return valid.error();
  return patch;
}

}  // namespace tutti::studio
