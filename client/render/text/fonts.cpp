#include "client/render/text/fonts.hpp"

#include <map>

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>

#include "client/render/text/font_folders.hpp"
#include "shared/core/c_library.hpp"
#include "shared/core/hash.hpp"

namespace tutti {
namespace {

// The limit is for all added files together.
constexpr std::size_t kMaxFontFileBytes = std::size_t{256} << 20;
constexpr std::size_t kMaxFamilies = 64;

using OwnedFace = Owned<FT_FaceRec, FT_Done_Face>;
using FontRanking = Owned<FcFontSet, FcFontSetDestroy>;

struct AddedFont {
  Bytes content;  // FreeType reads from it for as long as the face lives.
  OwnedFace face;
};

OwnedFace at_face_size(FT_Face opened) {
  OwnedFace face{opened};
  const bool is_usable =
      face && FT_IS_SCALABLE(face) && FT_Set_Pixel_Sizes(face.get(), 0, kFacePixels) == 0;
  return is_usable ? std::move(face) : nullptr;
}

FontRanking rank_fonts(FcConfig* config, const Font& font) {
  const Owned<FcPattern, FcPatternDestroy> pattern{FcPatternCreate()};
  for (const char* family : {font.family.c_str(), "Noto Sans", "sans-serif"}) {
    if (*family == '\0') continue;
    FcPatternAddString(pattern.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>(family));
  }
  FcPatternAddInteger(pattern.get(), FC_WEIGHT, font.bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
  FcConfigSubstitute(config, pattern.get(), FcMatchPattern);
  FcDefaultSubstitute(pattern.get());
  FcResult result = FcResultMatch;
  return FontRanking{FcFontSort(config, pattern.get(), FcTrue, nullptr, &result)};
}

bool has_letter(const FcPattern* font, char32_t letter) {
  FcCharSet* letters = nullptr;
  return FcPatternGetCharSet(font, FC_CHARSET, 0, &letters) == FcResultMatch &&
         FcCharSetHasChar(letters, letter) == FcTrue;
}

}  // namespace

struct Fonts::State {
  Owned<FT_LibraryRec_, FT_Done_FreeType> library;
  Owned<FcConfig, FcConfigDestroy> config;
  std::map<std::pair<std::string, bool>, FontRanking> rankings;
  std::map<std::pair<std::string, int>, OwnedFace> installed;
  std::map<Digest, AddedFont> added;
  std::size_t added_bytes = 0;

  std::span<FcPattern*> ranking_for(const Font& font) {
    if (rankings.size() > kMaxFamilies) rankings.clear();
    FontRanking& ranking = rankings[{font.family, font.bold}];
    if (!ranking) ranking = rank_fonts(config.get(), font);
    if (!ranking) return {};
    return {ranking->fonts, static_cast<std::size_t>(ranking->nfont)};
  }

  Face open(const FcPattern* font) {
    FcChar8* file = nullptr;
    int index = 0;
    if (FcPatternGetString(font, FC_FILE, 0, &file) != FcResultMatch) return nullptr;
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    const auto* path = reinterpret_cast<const char*>(file);
    const auto [entry, is_new] = installed.try_emplace({path, index});
    FT_Face face = nullptr;
    if (is_new && FT_New_Face(library.get(), path, index, &face) == 0) {
      entry->second = at_face_size(face);
    }
    return entry->second.get();
  }
};

Fonts::Fonts() : state_(std::make_unique<State>()) {
  use_shipped_fonts();
  state_->config.reset(FcConfigReference(nullptr));
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) throw std::runtime_error("FreeType cannot start");
  state_->library.reset(library);
}

Fonts::~Fonts() = default;

Face Fonts::add_file(ByteView content) {
  const Digest digest = sha256(content);
  if (const auto known = state_->added.find(digest); known != state_->added.end()) {
    return known->second.face.get();
  }
  if (state_->added_bytes + content.size() > kMaxFontFileBytes) return nullptr;

  AddedFont font{.content = {content.begin(), content.end()}};
  FT_Face face = nullptr;
  if (FT_New_Memory_Face(state_->library.get(), font.content.data(),
                         static_cast<FT_Long>(content.size()), 0, &face) == 0) {
    font.face = at_face_size(face);
  }
  if (!font.face) return nullptr;
  state_->added_bytes += content.size();
  state_->added.emplace(digest, std::move(font));
  return face;
}

Face Fonts::face_for(const Font& font, char32_t letter) {
  if (font.file != nullptr && FT_Get_Char_Index(font.file, letter) != 0) return font.file;
  const std::span<FcPattern*> ranking = state_->ranking_for(font);
  for (const FcPattern* candidate : ranking) {
    if (!has_letter(candidate, letter)) continue;
    if (Face face = state_->open(candidate)) return face;
  }
  // No font has the letter: the best one draws its sign for that.
  return ranking.empty() ? nullptr : state_->open(ranking.front());
}

}  // namespace tutti
