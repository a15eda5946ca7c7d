#pragma once

#include <string_view>

#include "shared/level/tracks.hpp"

// How the model is spelled in JSON. The reader and the writer both go by this, so that they agree.
namespace tutti {

// An enum's names, in the order of its values.
template <class Enum>
inline constexpr std::nullptr_t kNamesOf = nullptr;

template <class... Names>
constexpr auto name_list(Names... names) {
  return std::array{std::string_view{names}...};
}

template <>
inline constexpr auto kNamesOf<Hierarchy> = name_list("rigid", "affine");
template <>
inline constexpr auto kNamesOf<HurtsWhen> = name_list("always", "opaque");
template <>
inline constexpr auto kNamesOf<TextureWrap> = name_list("clamp", "repeat", "mirror");
template <>
inline constexpr auto kNamesOf<HorizontalAlign> = name_list("center", "left", "right");
template <>
inline constexpr auto kNamesOf<VerticalAlign> = name_list("middle", "top", "bottom");
template <>
inline constexpr auto kNamesOf<AppearingMode> = name_list("random", "forward", "backward");
template <>
inline constexpr auto kNamesOf<FillDirection> =
    name_list("forward", "backward", "from_center", "to_center");
template <>
inline constexpr auto kNamesOf<ShapeForm> =
    name_list("square", "circle", "right_triangle", "triangle", "polygon");
template <>
inline constexpr auto kNamesOf<PaintLayout> =
    name_list("flat", "vertical", "horizontal", "corners", "angled", "radial");

template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return kNamesOf<Enum>.at(static_cast<std::size_t>(value));
}

// A record is a JSON object. Its `describe` tells `fields` of each one, in the order of writing:
//   required(name, member)           must be there
//   optional(name, member)           keeps the record's default if it is not
//   factor(name, member)             an optional vector, for which one number may stand
//   track(name, member, fallback)    an empty track stands for `fallback`
//   repeat(member)                   a placement's axes, which not every version has
//   editor_notes(member)             what only an editor reads
//   text(member)                     the fields that make an object a text
template <class Record>
struct Schema;

template <class T>
concept HasSchema = requires { sizeof(Schema<T>); };

template <>
struct Schema<RandomNumber> {
  static void describe(auto& fields) {
    fields.required("min", &RandomNumber::min);
    fields.required("max", &RandomNumber::max);
    fields.optional("step", &RandomNumber::step);
  }
};

template <>
struct Schema<RandomDisc> {
  static void describe(auto& fields) {
    fields.required("circle", &RandomDisc::center);
    fields.required("radius", &RandomDisc::radius);
  }
};

template <>
struct Schema<RandomLine> {
  static void describe(auto& fields) {
    fields.required("from", &RandomLine::from);
    fields.required("to", &RandomLine::to);
    fields.optional("step", &RandomLine::step);
  }
};

template <>
struct Schema<ThemeColor> {
  static void describe(auto& fields) {
    fields.required("theme", &ThemeColor::slot);
    fields.optional("alpha", &ThemeColor::alpha);
  }
};

template <>
struct Schema<RandomChannels> {
  static void describe(auto& fields) {
    fields.required("min", &RandomChannels::min);
    fields.required("max", &RandomChannels::max);
  }
};

template <>
struct Schema<RandomBlend> {
  static void describe(auto& fields) {
    fields.required("from", &RandomBlend::from);
    fields.required("to", &RandomBlend::to);
  }
};

template <>
struct Schema<Uv> {
  static void describe(auto& fields) {
    fields.optional("tiling", &Uv::tiling);
    fields.optional("offset", &Uv::offset);
  }
};

template <>
struct Schema<Shake> {
  static void describe(auto& fields) {
    fields.optional("intensity", &Shake::intensity);
    fields.optional("speed", &Shake::speed);
    fields.optional("x", &Shake::x);
    fields.optional("y", &Shake::y);
  }
};

// Its `form` comes first, and is spelled by hand since one name can stand for form and sides.
template <>
struct Schema<CatalogueShape> {
  static void describe(auto& fields) {
    fields.optional("sides", &CatalogueShape::sides);
    fields.optional("sector", &CatalogueShape::sector);
    fields.optional("sector_start", &CatalogueShape::sector_start);
    fields.optional("thickness", &CatalogueShape::thickness);
    fields.optional("inverted", &CatalogueShape::inverted);
  }
};

// Its `text` and `align` are spelled by hand.
template <>
struct Schema<Text> {
  static void describe(auto& fields) {
    fields.optional("font", &Text::font);
    fields.optional("wrap", &Text::wrap);
    fields.optional("mask", &Text::mask);
  }
};

template <class T>
struct Schema<PerTransform<T>> {
  static void describe(auto& fields) {
    fields.optional("position", &PerTransform<T>::position);
    fields.optional("scale", &PerTransform<T>::scale);
    fields.optional("rotation", &PerTransform<T>::rotation);
  }
};

template <class Record>
void describe_tracks(auto& fields) {
  TracksOf<Record>::list([&](std::string_view name, auto member, const auto& fallback) {
    fields.track(name, member, fallback);
  });
}

template <>
struct Schema<RepeatAxis> {
  static void describe(auto& fields) {
    fields.required("count", &RepeatAxis::count);
    fields.optional("every", &RepeatAxis::every);
    fields.optional("position", &RepeatAxis::position);
    fields.optional("rotation", &RepeatAxis::rotation);
    fields.factor("scale", &RepeatAxis::scale);
  }
};

template <>
struct Schema<Object> {
  static void describe(auto& fields) {
    fields.optional("id", &Object::id);
    fields.optional("parent", &Object::parent);
    fields.optional("prefab", &Object::prefab);
    fields.repeat(&Object::repeat);
    fields.optional("start", &Object::start);
    fields.optional("duration", &Object::duration);
    fields.optional("layer", &Object::layer);
    fields.optional("salt", &Object::salt);
    fields.optional("active", &Object::active);
    fields.optional("shape", &Object::shape);
    fields.optional("collider", &Object::collider);
    fields.optional("texture", &Object::texture);
    fields.optional("texture_wrap", &Object::texture_wrap);
    fields.text(&Object::text);
    fields.optional("outlive_parent", &Object::outlive_parent);
    fields.optional("hurts_when", &Object::hurts_when);
    fields.optional("inherit", &Object::inherit);
    fields.optional("delay", &Object::delay);
    describe_tracks<Object>(fields);
  }
};

template <>
struct Schema<Mesh> {
  static void describe(auto& fields) {
    fields.required("vertices", &Mesh::vertices);
    fields.required("triangles", &Mesh::triangles);
  }
};

template <>
struct Schema<Prefab> {
  static void describe(auto& fields) { fields.optional("objects", &Prefab::objects); }
};

template <>
struct Schema<Music> {
  static void describe(auto& fields) {
    fields.required("file", &Music::file);
    fields.optional("offset", &Music::offset);
    fields.optional("bpm", &Music::bpm);
  }
};

template <>
struct Schema<Checkpoint> {
  static void describe(auto& fields) {
    fields.required("frame", &Checkpoint::time);
    fields.optional("name", &Checkpoint::name);
    fields.optional("position", &Checkpoint::position);
    fields.optional("heal", &Checkpoint::heal);
  }
};

template <>
struct Schema<Marker> {
  static void describe(auto& fields) {
    fields.required("frame", &Marker::time);
    fields.optional("name", &Marker::name);
  }
};

template <>
struct Schema<TempoChange> {
  static void describe(auto& fields) {
    fields.required("frame", &TempoChange::time);
    fields.required("bpm", &TempoChange::bpm);
    fields.optional("beats_per_bar", &TempoChange::beats_per_bar);
    fields.optional("beat_note", &TempoChange::beat_note);
  }
};

template <>
struct Schema<EditorNotes> {
  static void describe(auto& fields) {
    fields.optional("tempo", &EditorNotes::tempo);
    fields.optional("markers", &EditorNotes::markers);
  }
};

template <>
struct Schema<CameraTracks> {
  static void describe(auto& fields) { describe_tracks<CameraTracks>(fields); }
};

template <>
struct Schema<PlayerTracks> {
  static void describe(auto& fields) { describe_tracks<PlayerTracks>(fields); }
};

// `shapes` must come before the objects that name them.
template <>
struct Schema<Level> {
  static void describe(auto& fields) {
    fields.optional("name", &Level::name);
    fields.optional("author", &Level::author);
    fields.optional("description", &Level::description);
    fields.optional("license", &Level::license);
    fields.optional("fps", &Level::fps);
    fields.required("length", &Level::length);
    fields.optional("seed", &Level::seed);
    fields.optional("music", &Level::music);
    fields.optional("hierarchy", &Level::hierarchy);
    fields.editor_notes(&Level::editor);
    fields.optional("themes", &Level::themes);
    fields.optional("shapes", &Level::shapes);
    fields.optional("checkpoints", &Level::checkpoints);
    describe_tracks<Level>(fields);
    fields.optional("camera", &Level::camera);
    fields.optional("player", &Level::player);
    fields.optional("post", &Level::post);
    fields.optional("prefabs", &Level::prefabs);
    fields.optional("objects", &Level::objects);
  }
};

}  // namespace tutti
