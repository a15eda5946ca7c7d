#include <algorithm>
#include <charconv>
#include <limits>

#include <fmt/format.h>

#include "shared/core/bytes.hpp"
#include "shared/level/format_version.hpp"
#include "shared/level_json/level_json.hpp"
#include "shared/level_json/level_schema.hpp"

namespace tutti {
namespace {

using JsonParts = std::vector<std::string>;

// On one line if that is short, else with a line for each part, so that an edit changes few lines.
std::string enclose_parts(char open, const JsonParts& parts, char close) {
  constexpr std::size_t kLongestInline = 88;
  std::size_t width = 0;
  for (const std::string& part : parts) width += part.size() + 2;
  const bool is_inline = width <= kLongestInline;  // A part that has several lines is wider.
  std::string text{open};
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += is_inline ? ", " : ",";
    if (!is_inline) text += "\n  ";
    for (const char c : part) {
      text += c;
      if (c == '\n') text += "  ";
    }
  }
  if (!is_inline) text += '\n';
  return text += close;
}

std::string json_string(std::string_view text) {
  std::string escaped = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') {
      escaped += {'\\', c};
    } else if (c == '\n') {
      escaped += "\\n";
    } else if (static_cast<unsigned char>(c) < ' ') {
      escaped += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      escaped += c;
    }
  }
  return escaped += '"';
}

class LevelWriter {
 public:
  explicit LevelWriter(const Level& level) : level_(level) {}

  [[nodiscard]] std::string text() const {
    JsonParts parts{member("tutti", lowest_version_for(level_))};
    add_fields(parts, level_, Level{});
    return braces(parts) + '\n';
  }

 private:
  // Writes the fields that a schema describes.
  template <class Record>
  struct RecordWriter {
    const LevelWriter& writer;
    JsonParts& parts;
    const Record& record;
    const Record& defaults;

    void required(std::string_view name, auto field) {
      parts.push_back(writer.member(name, record.*field));
    }
    template <class T>
    void optional(std::string_view name, T Record::* field) {
      if (record.*field == defaults.*field) return;
      if constexpr (HasSchema<T>) {
        // A track may differ from its default and yet mean the same.
        const std::string members = writer.json(record.*field, defaults.*field);
        if (members != "{}") parts.push_back(named(name, members));
      } else {
        required(name, field);
      }
    }
    void track(std::string_view name, auto field, const auto& fallback) {
      if (!is_default(record.*field, fallback)) required(name, field);
    }
    void factor(std::string_view name, auto field) { optional(name, field); }
    void repeat(auto field) { optional("repeat", field); }
    void editor_notes(auto field) { optional("editor", field); }

    void text(auto field) {
      if (record.*field) writer.add_text(parts, *(record.*field));
    }
  };

  static std::string braces(const JsonParts& parts) { return enclose_parts('{', parts, '}'); }
  static std::string named(std::string_view name, const std::string& json) {
    return json_string(name) + ": " + json;
  }
  std::string member(std::string_view name, const auto& value) const {
    return named(name, json(value));
  }
  std::string tuple(const auto&... values) const {
    return enclose_parts('[', {json(values)...}, ']');
  }

  template <class Record>
  void add_fields(JsonParts& parts, const Record& record, const Record& defaults) const {
    RecordWriter<Record> fields{*this, parts, record, defaults};
    Schema<Record>::describe(fields);
  }

  void add_text(JsonParts& parts, const Text& text) const {
    parts.push_back(member("text", text.content));
    std::string align;
    if (text.vertical != VerticalAlign::middle) align = name_of(text.vertical);
    if (text.horizontal != HorizontalAlign::center) {
      align.append(align.empty() ? "" : " ").append(name_of(text.horizontal));
    }
    if (!align.empty()) parts.push_back(member("align", align));
    add_fields(parts, text, Text{});
  }

  template <HasSchema Record>
  std::string json(const Record& record, const Record& defaults = {}) const {
    JsonParts parts;
    add_fields(parts, record, defaults);
    return braces(parts);
  }

  static std::string json(std::integral auto whole) { return fmt::format("{}", whole); }
  static std::string json(const std::string& text) { return json_string(text); }
  static std::string json(Seed seed) { return json(seed.value); }
  std::string json(Vec2 vector) const { return tuple(vector.x, vector.y); }
  std::string json(Ratio ratio) const { return tuple(ratio.width, ratio.height); }

  template <class Enum>
    requires std::is_enum_v<Enum>
  static std::string json(Enum value) {
    return json_string(name_of(value));
  }

  // The reader rounds to a double first, which for a few floats needs more than the fewest digits.
  static std::string json(float number) {
    const std::string fewest = fmt::format("{}", number + 0.0F);
    double parsed = 0;
    std::from_chars(fewest.data(), fewest.data() + fewest.size(), parsed);
    const bool reads_back = std::abs(parsed) <= std::numeric_limits<float>::max() &&
                            static_cast<float>(parsed) == number;
    return reads_back ? fewest : fmt::format("{}", static_cast<double>(number));
  }

  // Six decimals tell every unit of a frame apart.
  static std::string json(LevelTime time) {
    for (double scale = 1;; scale *= 10) {
      const double rounded = std::floor(to_frames(time) * scale + 0.5) / scale;
      if (scale >= 1e6 || frames(rounded) == time) return fmt::format("{}", rounded);
    }
  }

  std::string json(Color color) const {
    Bytes bytes;
    for (const float channel : {color.r, color.g, color.b, color.a}) {
      bytes.push_back(static_cast<std::uint8_t>(std::floor(clamp_to(channel, 0, 1) * 255 + 0.5F)));
      if (static_cast<float>(bytes.back()) / 255 != channel) {
        return tuple(color.r, color.g, color.b, color.a);
      }
    }
    if (bytes.back() == 255) bytes.pop_back();
    return json_string('#' + to_hex(bytes));
  }

  std::string json(const Ease& ease) const {
    if (ease.kind != EaseKind::bezier) return json_string(ease_name(ease.kind));
    return braces({member("bezier", ease.handles)});
  }

  template <class T>
  std::string json(const Either<T>& either) const {
    return braces({named("either", tuple(either.first, either.second))});
  }

  std::string json(const RandomRect& rect) const {
    JsonParts parts{named("rect", tuple(rect.first, rect.second))};
    if (rect.step != 0) parts.push_back(member("step", rect.step));
    return braces(parts);
  }

  std::string json(const Paint& paint) const {
    if (paint.layout == PaintLayout::flat) return json(paint.colors[0]);
    JsonParts parts{named(name_of(paint.layout), paint.layout == PaintLayout::corners
                                                     ? json(paint.colors)
                                                     : tuple(paint.colors[0], paint.colors[1]))};
    if (paint.angle != Paint{}.angle) parts.push_back(member("angle", paint.angle));
    if (paint.length != Paint{}.length) parts.push_back(member("length", paint.length));
    return braces(parts);
  }

  std::string json(const FontSize& size) const {
    return size.automatic ? braces({named("auto", tuple(size.min, size.max))}) : json(size.max);
  }

  std::string json(const ScreenLimit& limit) const {
    if (!limit.limited) return json_string("none");
    if (limit.min == limit.max) return json(limit.min);
    return braces({member("min", limit.min), member("max", limit.max)});
  }

  // A name alone would mean the level's own shape of that name, if it has one.
  std::string shape_json(const std::string& form, JsonParts more) const {
    if (more.empty() && !level_.shapes.contains(form)) return json(form);
    more.insert(more.begin(), member("form", form));
    return braces(more);
  }
  std::string json(NoShape) const { return shape_json("none", {}); }
  std::string json(const CustomShape& shape) const { return json(shape.name); }
  std::string json(const CatalogueShape& shape) const {
    const bool is_polygon = shape.form == ShapeForm::polygon;
    JsonParts more;
    add_fields(more, shape, CatalogueShape{.sides = is_polygon ? shape.sides : std::uint8_t{}});
    return shape_json(
        is_polygon ? fmt::format("{}-gon", shape.sides) : std::string{name_of(shape.form)}, more);
  }

  template <class... Kinds>
  std::string json(const std::variant<Kinds...>& value) const {
    return std::visit([this](const auto& kind) { return this->json(kind); }, value);
  }

  template <class T>
  std::string json(const std::optional<T>& value) const {
    return json(*value);
  }

  template <std::ranges::random_access_range List>
  std::string json(const List& list) const {
    JsonParts parts;
    parts.reserve(list.size());
    for (const auto& element : list) parts.push_back(json(element));
    return enclose_parts('[', parts, ']');
  }

  template <class T>
  std::string json(const std::map<std::string, T>& by_name) const {
    JsonParts parts;
    for (const auto& [name, value] : by_name) parts.push_back(member(name, value));
    return braces(parts);
  }

  std::string json(const Fill& fill) const { return json(fill.share); }
  std::string json(const Appearing& appearing) const { return json(appearing.share); }

  std::string json(const PostValue& value, PostEffect effect) const {
    JsonParts parts;
    if (!value.enabled) parts.push_back(member("enabled", false));
    const std::vector<PostParameterSpec>& specs = spec_of(effect).parameters;
    for (std::size_t i = 0; i < specs.size(); ++i) {
      const PostParameter& parameter = value.parameters.at(i);
      if (parameter != specs[i].fallback) parts.push_back(member(specs[i].name, parameter));
    }
    return braces(parts);
  }

  // What a key carries beside its value, if anything.
  static std::string manner_of(const auto&) { return {}; }
  static std::string manner_of(const Fill& fill) {
    return fill.direction == Fill{}.direction ? "" : named("direction", json(fill.direction));
  }
  static std::string manner_of(const Appearing& appearing) {
    return appearing.mode == Appearing{}.mode ? "" : named("mode", json(appearing.mode));
  }

  template <class Value>
  std::string json(const Track<Value>& track, auto... effect) const {
    if (is_bare(track) && manner_of(track[0].value).empty()) return json(track[0].value, effect...);
    JsonParts keys;
    for (const Key<Value>& key : track) {
      JsonParts parts{member("frame", key.time), named("value", json(key.value, effect...))};
      if (std::string manner = manner_of(key.value); !manner.empty()) parts.push_back(manner);
      if (key.ease != Ease{}) parts.push_back(member("ease", key.ease));
      if (key.relative) parts.push_back(member("relative", true));
      keys.push_back(braces(parts));
    }
    return enclose_parts('[', keys, ']');
  }

  std::string json(const PostTracks& tracks) const {
    JsonParts parts;
    for (std::size_t i = 0; i < kPostEffects; ++i) {
      const auto effect = static_cast<PostEffect>(i);
      if (is_default(tracks[i], switched_off(effect))) continue;
      parts.push_back(named(spec_of(effect).name, json(tracks[i], effect)));
    }
    return braces(parts);
  }

  const Level& level_;
};

}  // namespace

std::string write_level_json(const Level& level) { return LevelWriter{level}.text(); }

}  // namespace tutti
