#pragma once

#include <compare>
#include <memory>
#include <string>

#include "shared/core/bytes.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): FreeType's name.
struct FT_FaceRec_;

namespace tutti {

// Every face is set to this size. Glyphs are distance fields, so they are drawn at any other.
inline constexpr int kFacePixels = 64;

using Face = ::FT_FaceRec_*;

struct Font {
  std::string family;  // Empty for the default.
  bool bold = false;
  Face file = nullptr;  // From Fonts::add_file. It comes before the family.

  friend auto operator<=>(const Font&, const Font&) = default;
};

// Finds the system's fonts. Faces live as long as this does.
class Fonts {
 public:
  Fonts();
  ~Fonts();

  // Null if the bytes are no scalable font, or if too many have been added.
  Face add_file(ByteView content);
  // The font's own face if it has the letter, else the most like it that does. Null only on a
  // system that has no fonts.
  Face face_for(const Font& font, char32_t letter);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tutti
