#include "shared/timeline/baked_level.hpp"

#include <tuple>

#include "shared/timeline/exact/shape_meshes.hpp"
#include "shared/timeline/hazards/hazard_index.hpp"
#include "shared/timeline/hazards/prefetch.hpp"

namespace tutti {

struct BakedLevel::Data {
  using CatalogueKey = std::tuple<ShapeForm, std::uint8_t, float, float, float, bool>;

  struct Meshes {
    const Mesh* shape = nullptr;
    const Mesh* collider = nullptr;
  };

  explicit Data(std::shared_ptr<const Level> valid)
      : level(std::move(valid)),
        expansion(expand(*level)),
        instances(expansion->instances),
        needs_pose(instances.size()) {
    constexpr std::size_t kAhead = 8;
    std::vector<SpanIndex::Span> all;
    meshes.reserve(instances.size());
    all.reserve(instances.size());
    for (InstanceIndex i = 0; i < instances.size(); ++i) {
      if (i + kAhead < instances.size()) prefetch_shapes(*instances[i + kAhead].object);
      meshes.push_back(meshes_of(instances[i]));
      all.push_back({instances[i].alive_from, instances[i].alive_until, i});
      if (is_text(*instances[i].object)) needs_pose[i] = true;
      if (instances[i].parent != kNoInstance) needs_pose[instances[i].parent] = true;
    }
    spans = SpanIndex{all};
  }

  [[gnu::always_inline]] static void prefetch_shapes(const Object& object) {
    prefetch(&object.prefab);
    prefetch(&object.shape);
    prefetch(&object.collider);
    prefetch(&object.text);
  }

  Meshes meshes_of(const Instance& instance) {
    const Object& object = *instance.object;
    if (object.text || !object.prefab.empty()) return {};
    return {mesh_of(object.shape),
            instance.root == Root::player ? nullptr : mesh_of(object.collider)};
  }

  const Mesh* mesh_of(const Shape& shape) {
    if (const auto* custom = std::get_if<CustomShape>(&shape)) {
      return &level->shapes.at(custom->name);
    }
    const auto* listed = std::get_if<CatalogueShape>(&shape);
    if (listed == nullptr) return nullptr;
    const auto [entry, is_new] =
        catalogue.try_emplace({listed->form, listed->sides, listed->sector, listed->sector_start,
                               listed->thickness, listed->inverted});
    if (is_new) entry->second = catalogue_mesh(*listed);
    return &entry->second;
  }

  std::shared_ptr<const Level> level;
  std::unique_ptr<const Expansion> expansion;
  std::span<const Instance> instances;
  std::map<CatalogueKey, Mesh> catalogue;
  std::vector<Meshes> meshes;  // These two are for each instance.
  std::vector<bool> needs_pose;
  SpanIndex spans;
};

BakedLevel::BakedLevel(std::shared_ptr<const Level> level)
    : data_(std::make_unique<Data>(std::move(level))),
      hazard_index_(std::make_unique<HazardIndex>(*this)) {}
BakedLevel::~BakedLevel() = default;

const Level& BakedLevel::level() const { return *data_->level; }
std::span<const Instance> BakedLevel::instances() const { return data_->instances; }
const Mesh* BakedLevel::shape(InstanceIndex instance) const {
  return data_->meshes[instance].shape;
}
const Mesh* BakedLevel::collider(InstanceIndex instance) const {
  return data_->meshes[instance].collider;
}
bool BakedLevel::needs_pose(InstanceIndex instance) const { return data_->needs_pose[instance]; }
const SpanIndex& BakedLevel::spans() const { return data_->spans; }
const HazardIndex& BakedLevel::hazard_index() const { return *hazard_index_; }

}  // namespace tutti
