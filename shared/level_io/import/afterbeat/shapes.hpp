#pragma once

#include "shared/level/level.hpp"
#include "shared/level_io/import/afterbeat/source.hpp"
#include "shared/level_io/losses.hpp"

namespace tutti::afterbeat {

// Some of that game's shapes reach beyond the unit box. Ours are shrunk to fit, and `size` undoes
// it.
struct SizedShape {
  Shape shape;
  float size = 1;
};

// Takes shapes from our catalogue where it has them, and adds the others to a level's `shapes`.
class ShapeLibrary {
 public:
  ShapeLibrary(std::map<std::string, Mesh>& meshes, Losses& losses)
      : meshes_(meshes), losses_(losses) {}

  [[nodiscard]] SizedShape shape_of(const SourceObject& object);

 private:
  template <class Build>
  SizedShape custom(const std::string& name, Build build);
  std::optional<SizedShape> find(const SourceObject& object);
  SizedShape polygon(const Polygon& polygon);

  std::map<std::string, Mesh>& meshes_;
  Losses& losses_;
  std::map<std::string, float> sizes_;
};

}  // namespace tutti::afterbeat
