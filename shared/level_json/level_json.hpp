#pragma once

#include "shared/core/result.hpp"
#include "shared/level/level.hpp"
#include "shared/level_json/json_document.hpp"

// Our own text format. json_document.hpp parses JSON as people write it, level_schema.hpp says how
// the model is spelled, and text/ reads and writes by that.
namespace tutti {

// Reads our own format. It goes on after a fault, so that `found` gets them all, and the level is
// then only fit to be validated. Fails only where nothing can be read, as for a newer version.
Result<Level> read_level_json(JsonValue root, Diagnostics& found,
                              const OnProgress& on_progress = {});

// Where the file has what a path into the model names. The two differ because keys are sorted.
[[nodiscard]] JsonValue locate_in_level_json(JsonValue root, std::string_view model_path);

// Reading this back gives the same level, less any track that only spells out its default, and
// `media`, which comes from the folder.
[[nodiscard]] std::string write_level_json(const Level& level);

}  // namespace tutti
