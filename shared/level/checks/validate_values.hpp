#pragma once

#include <string>

#include "shared/level/level.hpp"

// What is wrong with one value, whatever holds it. An empty text means that nothing is.
namespace tutti {

[[nodiscard]] std::string fault_in(LevelTime time);
[[nodiscard]] std::string fault_in(const Ease& ease);
[[nodiscard]] std::string fault_in(Color color);
[[nodiscard]] std::string fault_in(const NumberValue& value);
[[nodiscard]] std::string fault_in(const VectorValue& value);
[[nodiscard]] std::string fault_in(const ColorValue& value);
[[nodiscard]] std::string fault_in(const Paint& paint);
[[nodiscard]] std::string fault_in(const Uv& uv);
[[nodiscard]] std::string fault_in(const FontSize& size);
[[nodiscard]] std::string fault_in(const Fill& fill);
[[nodiscard]] std::string fault_in(const Appearing& appearing);
[[nodiscard]] std::string fault_in(const Shake& shake);
[[nodiscard]] std::string fault_in(const ScreenLimit& limit);
[[nodiscard]] std::string fault_in(const CatalogueShape& shape);
[[nodiscard]] std::string fault_in(const Mesh& mesh);
[[nodiscard]] std::string fault_in(const PostValue& value, PostEffect effect);

[[nodiscard]] std::string fault_in_name(std::string_view name);
[[nodiscard]] std::string fault_in_text(std::string_view text);
[[nodiscard]] std::string fault_in_count(std::size_t count, std::size_t limit, const char* things);

}  // namespace tutti
