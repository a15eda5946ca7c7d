#pragma once

#include "client/studio/model/draft.hpp"
#include "shared/core/result.hpp"

namespace tutti::studio {

// The parts of a draft that one step replaces.
struct Patch {
  // Exchanges them with the draft's, which turns the patch into its own undoing.
  void swap_with(Draft& draft);
  [[nodiscard]] bool is_empty() const { return items.empty() && !stage && !media; }
  // Whether an object comes or goes, or changes its id, its parent, its prefab or its copies.
  [[nodiscard]] bool relinks(const Draft& draft) const;
  [[nodiscard]] bool changes_spans(const Draft& draft) const;
  [[nodiscard]] bool only_appends_to(const Draft& draft) const {
    return items.empty() || slot_of(items.begin()->first) >= draft.items.size();
  }

  std::map<Subject, std::shared_ptr<const Item>> items;  // Null deletes.
  std::shared_ptr<const Level> stage;                    // For these two, null keeps.
  std::shared_ptr<const MediaFiles> media;
};

// A change to a draft that commands put together. Nothing happens until a Document applies it.
class Edit {
 public:
  // `label` completes "Undo ...". `base` must stay as it is while this is in use.
  Edit(const Draft& base, std::string label) : base_(base), label_(std::move(label)) {}

  [[nodiscard]] const Draft& base() const { return base_; }
  [[nodiscard]] const std::string& label() const { return label_; }

  // Each is a copy, made when it is first asked for.
  Item& item(Subject subject);
  Object& object(Subject subject) { return item(subject).object; }
  Level& stage();

  // As the edit has left it so far. Null if it is gone.
  [[nodiscard]] const Item* find(Subject subject) const;
  [[nodiscard]] std::vector<Subject> touched() const;

  Subject add(Item item);
  void remove(Subject subject) { items_[subject] = nullptr; }
  // The level may name it from then on.
  void add_file(const std::string& name, Bytes content);
  [[nodiscard]] const MediaFiles& media() const { return media_ ? *media_ : *base_.media; }
  void replace_all(const Draft& other);
  [[nodiscard]] bool replaces_all() const { return replaces_all_; }

  // What differs from the base, or why its values are not valid. links.hpp checks the rest.
  Result<Patch> finish() &&;

 private:
  const Draft& base_;
  std::string label_;
  std::map<Subject, std::shared_ptr<Item>> items_;
  std::shared_ptr<Level> stage_;
  std::shared_ptr<const MediaFiles> media_;
  bool replaces_all_ = false;
};

}  // namespace tutti::studio
