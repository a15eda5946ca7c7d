#pragma once

#include "client/studio/model/document.hpp"
#include "client/studio/model/job.hpp"
#include "shared/timeline/timeline.hpp"

namespace tutti::studio {

// Gives a document's scenes without baking it after each edit. Its evaluator reads keys
// straight from the level, so a change of keys is written into the baked level's own copy. Any
// other change is baked on another thread, and until then the level shows as it was, with the
// objects that were added since drawn over it from a small bake of their own.
class Preview {
 public:
  // A small level is baked within this, and so never lags behind.
  static constexpr std::chrono::milliseconds kPatience{12};

  static constexpr std::size_t kMostInSmallLevel = 5000;

  void follow(const Document& document);
  // Waits for a fresh bake if there was any change, since only that is fit for a Timeline.
  Result<std::shared_ptr<const BakedLevel>> bake_exactly(const Document& document);

  // The rest needs this to be true.
  [[nodiscard]] bool is_ready() const { return shown_.baked != nullptr; }
  // For its instances and meshes, which hold for as long as it is the same one.
  [[nodiscard]] const std::shared_ptr<const BakedLevel>& baked() const { return shown_.baked; }
  [[nodiscard]] const MediaFiles& media() const { return *shown_.draft.media; }
  // It holds until the next call.
  const Scene& scene(Seed seed, LevelTime time, Vec2 viewer = {});
  [[nodiscard]] Subject subject_of(InstanceIndex instance) const;

  // The objects that `baked` does not have yet, or null.
  [[nodiscard]] const std::shared_ptr<const BakedLevel>& newcomers() const { return newcomers_; }
  [[nodiscard]] const MediaFiles& media_of_newcomers() const { return *newcomers_media_; }
  [[nodiscard]] Scene scene_of_newcomers(Seed seed, LevelTime time) const;

 private:
  struct Bake {
    static Result<Bake> of(Draft draft);

    Draft draft;  // What `level` holds.
    std::shared_ptr<Level> level;
    std::shared_ptr<const BakedLevel> baked;
    std::vector<Object*> objects;   // By slot.
    std::vector<Subject> subjects;  // By instance.
    bool is_patched = false;
  };

  void adopt(Result<Bake> bake);
  // Gives whether it then shows all of the draft.
  bool patch(const Draft& draft);

  void bake_newcomers(const Document& document);

  Bake shown_;
  std::shared_ptr<const BakedLevel> newcomers_;
  std::shared_ptr<const MediaFiles> newcomers_media_;
  // A large bake takes several frames to free. That waits until its renderer has let go of it.
  std::optional<Bake> replaced_;
  Job<bool> freeing_;
  Job<Result<Bake>> baking_;
  Version followed_{};
  Version baking_for_{};
  bool is_behind_ = true;
  Scene scene_;
  std::optional<std::tuple<Seed, LevelTime, Vec2>> sampled_;
};

}  // namespace tutti::studio
