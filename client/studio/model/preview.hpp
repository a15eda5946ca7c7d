#pragma once

#include "client/studio/model/document.hpp"
#include "client/studio/model/job.hpp"
#include "shared/timeline/timeline.hpp"

namespace tutti::studio {

// Gives a document's scenes without baking it after each edit. The plain evaluator reads keys
// straight from the level, so a change of keys is written into the baked level's own copy. Any
// other change is baked on another thread, and until then the level shows as it was.
class Preview {
 public:
  // A small level is baked within this, and so never lags behind.
  static constexpr std::chrono::milliseconds kPatience{12};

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

  Bake shown_;
  Job<Result<Bake>> baking_;
  Version followed_{};
  Version baking_for_{};
  bool is_behind_ = true;
  Scene scene_;
  std::optional<std::tuple<Seed, LevelTime, Vec2>> sampled_;
};

}  // namespace tutti::studio
