#include "shared/level_io/import/bullet_hero/resources.hpp"

#include <algorithm>

#include "shared/level/limits.hpp"
#include "shared/level/validate.hpp"
#include "shared/level/validate_report.hpp"
#include "shared/level_io/import/bullet_hero/stand_in_theme.hpp"
#include "shared/level_io/media.hpp"

namespace tutti::bullet_hero {
namespace {

// The id ends in hex digits for: inverted, form (two), second quarter, sector, thickness.
std::optional<CatalogueShape> catalogue_shape(std::string_view id) {
  constexpr std::string_view kBuiltIn = "00000000-0000-0000-0000-000000";
  constexpr std::array kForms{ShapeForm::square, ShapeForm::circle, ShapeForm::right_triangle,
                              ShapeForm::triangle};
  if (!id.starts_with(kBuiltIn)) return std::nullopt;
  const Bytes code = from_hex(id.substr(kBuiltIn.size())).value_or(Bytes{});
  if (code.size() != 3) return std::nullopt;
  const int inverted = code[0] / 16;
  const int form = code[0] % 16 * 16 + code[1] / 16;
  const int quarter = code[1] % 16;
  const int sector = code[2] / 16;
  const int ring = code[2] % 16;
  const int sides = form - 16;
  const bool is_polygon = sides >= kMinPolygonSides && sides <= kMaxPolygonSides;
  const bool is_named = form >= 1 && form <= std::ssize(kForms);
  if ((!is_polygon && !is_named) || inverted > 1 || quarter > 1 || sector > 3 || ring > 5) {
    return std::nullopt;
  }
  return CatalogueShape{.form = is_polygon ? ShapeForm::polygon : kForms.at(form - 1),
                        .sides = static_cast<std::uint8_t>(is_polygon ? sides : 0),
                        .sector = 1 / static_cast<float>(1 << sector),
                        .sector_start = quarter == 1 ? 0.25F : 0,
                        .thickness = 1 / static_cast<float>(1 << ring),
                        .inverted = inverted == 1};
}

}  // namespace

std::map<std::string, JsonValue> by_guid(JsonValue entries, const char* id_name, Reader& in) {
  std::map<std::string, JsonValue> table;
  for (const JsonValue envelope : in.list(entries)) {
    const JsonValue entry = in.open(envelope);
    if (std::string id = guid(entry[id_name]); !id.empty()) table[std::move(id)] = entry;
  }
  return table;
}

Resources::Resources(JsonValue json, const LevelFiles& files, Level& level, Reader& in)
    : files_(files),
      level_(level),
      in_(in),
      songs_(list_media(json["audios"], "auid")),
      fonts_(list_media(json["fonts"], "fnid")),
      textures_(list_media(json["textures"], "txid")),
      shapes_(by_guid(json["shapes"], "shid", in)),
      themes_(by_guid(json["themes"], "thid", in)) {}

Resources::Media Resources::list_media(JsonValue entries, const char* id_name) {
  Media media;
  for (const JsonValue entry : in_.list(entries)) media[in_.whole(entry[id_name])] = {entry};
  return media;
}

// The other kinds of source are absolute paths, addresses on the web and that game's own assets.
std::string Resources::first_file_in_folder(JsonValue sources) {
  constexpr int kInsideFolder = 1;
  for (const JsonValue source : in_.list(sources)) {
    std::string name{source["uri"].text()};
    if (in_.whole(source["uri_type"]) != kInsideFolder || name.empty()) continue;
    std::ranges::replace(name, '\\', '/');
    if (!stays_inside_folder(name)) {
      in_.refuse(source["uri"], in_quotes(name) + " is not a path inside the level's folder");
    } else if (files_.find(name)) {
      return name;
    }
  }
  return {};
}

std::string Resources::file_of(Media& media, JsonValue id, std::string_view loss) {
  Medium& medium = media[in_.whole(id)];
  if (medium.file) return *medium.file;
  std::string file = first_file_in_folder(medium.entry["src"]);
  if (file.empty()) in_.lose(loss);
  medium.file = file;
  return file;
}

std::string Resources::song(JsonValue id) {
  return file_of(songs_, id, "songs left out, as they are not in the level's folder");
}

std::string Resources::font(JsonValue id) {
  constexpr int kBundledFont = 1;
  if (const int number = in_.whole(id); number == 0 || number == kBundledFont) return {};
  const std::string file =
      file_of(fonts_, id, "fonts left out, as they are not in the level's folder");
  return file.empty() || names_font_file(file) ? file : "./" + file;
}

void Resources::add_texture(Object& object, JsonValue id) {
  if (in_.whole(id) == 0) return;
  object.texture =
      file_of(textures_, id, "textures left out, as they are not in the level's folder");
  if (object.texture.empty()) return;
  const JsonValue entry = textures_[in_.whole(id)].entry;
  object.texture_wrap =
      in_.choice(entry["wrap_u"], {TextureWrap::clamp, TextureWrap::repeat, TextureWrap::mirror});
  if (in_.whole(entry["wrap_u"]) != in_.whole(entry["wrap_v"])) {
    in_.lose("textured objects that wrap vertically as they do horizontally");
  }
  if (!object.uv.empty()) return;
  const JsonValue own = tagged(entry["txuv"]).payload;
  object.uv = {{.value = {in_.point(own, {1, 1}), {in_.number(own["z"]), in_.number(own["w"])}}}};
}

Mesh Resources::mesh(JsonValue json) {
  Mesh made;
  for (const JsonValue vertex : in_.list(json["vts"])) {
    const Vec2 point = in_.point(vertex);
    made.vertices.push_back({in_.within(point.x, -0.5F, 0.5F), in_.within(point.y, -0.5F, 0.5F)});
  }
  const std::vector<JsonValue> indices = in_.list(json["idxs"]);
  if (indices.size() % 3 != 0) in_.refuse(json["idxs"], "expected three indices for each triangle");
  made.triangles.resize(indices.size() / 3);
  for (std::size_t i = 0; i < made.triangles.size() * 3; ++i) {
    const std::int32_t index = in_.whole(indices[i]);
    if (index < 0 || index >= std::ssize(made.vertices)) {
      in_.refuse(indices[i], "the shape has no such vertex");
    }
    made.triangles[i / 3][i % 3] = static_cast<std::uint16_t>(index);
  }
  return made;
}

Shape Resources::shape(JsonValue id) {
  const std::string name = guid(id);
  if (name.empty()) return NoShape{};
  if (const std::optional<CatalogueShape> listed = catalogue_shape(name)) return *listed;
  const auto own = shapes_.find(name);
  if (own == shapes_.end()) {
    in_.lose("unknown shapes, made squares");
    return CatalogueShape{};
  }
  if (!level_.shapes.contains(name)) level_.shapes[name] = mesh(own->second);
  return CustomShape{name};
}

bool Resources::has_themed_background() const {
  return std::ranges::any_of(level_.background, [](const Key<ColorValue>& key) {
    return std::holds_alternative<ThemeColor>(key.value);
  });
}

std::string Resources::theme(JsonValue id) {
  const auto own = themes_.find(guid(id));
  if (own == themes_.end()) {
    // No theme at all makes every slot white, which is legible unless the background is one.
    if (guid(id).empty() && !has_themed_background()) {
      return level_.themes.try_emplace("white", kThemeSlots, kWhite).first->first;
    }
    in_.lose("keys of a theme that is not in the file, given a stand-in");
    return level_.themes.try_emplace("stand-in", stand_in_theme(level_.background)).first->first;
  }
  const auto [entry, is_new] = level_.themes.try_emplace(own->first);
  if (!is_new) return own->first;
  for (const JsonValue color : in_.list(own->second["mtx"])) {
    entry->second.push_back(in_.plain_color(color));
  }
  return own->first;
}

}  // namespace tutti::bullet_hero
