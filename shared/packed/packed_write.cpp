#include "shared/core/compress.hpp"
#include "shared/level/format_version.hpp"
#include "shared/packed/packed.hpp"
#include "shared/packed/packed_columns.hpp"
#include "shared/packed/packed_generated.h"

namespace tutti {
namespace {

using flatbuffers::Offset;

// Calls the generated `create` with its fields in braces, which, unlike a call's arguments, are
// built in the same order by every compiler: the same level then packs to the same bytes.
template <class Table>
struct InOrder {
  template <class Create, class... Fields>
  InOrder(Create create, flatbuffers::FlatBufferBuilder& builder, Fields... fields)
      : table(create(builder, fields...)) {}

  Offset<Table> table;
};

class LevelPacker {
 public:
  LevelPacker(const Level& level, const MediaFiles& files) : level_(level), files_(files) {}

  Bytes pack() && {
    const auto add_definition = [this](const auto& entry) { return this->definition(entry); };
    const InOrder<packed::Level> root{
        packed::CreateLevel,
        builder_,
        static_cast<std::uint32_t>(lowest_version_for(level_)),
        string(level_.name),
        string(level_.author),
        string(level_.description),
        string(level_.license),
        level_.fps,
        level_.length.units,
        level_.seed.value,
        music(),
        static_cast<std::uint8_t>(level_.hierarchy),
        list(level_.themes, add_definition),
        list(level_.shapes, add_definition),
        list(level_.prefabs,
             [this](const auto& entry) { return prefab(entry.first, entry.second); }),
        columns(level_.checkpoints),
        columns(level_.background),
        columns(level_.theme),
        columns(level_.screen_limit),
        columns(level_.camera),
        columns(level_.player),
        columns(level_.post),
        objects(level_.objects),
        list(level_.media,
             [this](const auto& entry) { return medium(entry.first, entry.second); })};
    packed::FinishLevelBuffer(builder_, root.table);
    return compress({builder_.GetBufferPointer(), builder_.GetSize()});
  }

 private:
  Offset<flatbuffers::String> string(const std::string& text) {
    return text.empty() ? 0 : builder_.CreateString(text);
  }

  template <class T>
  Offset<flatbuffers::Vector<T>> column(const std::vector<T>& items) {
    return items.empty() ? 0 : builder_.CreateVector(items);
  }

  template <class T>
  Offset<packed::Columns> columns(const T& value, const T& fallback = {}) {
    if (value == fallback) return 0;
    writer_.clear();
    writer_.write(value);
    return InOrder<packed::Columns>{packed::CreateColumns, builder_, column(writer_.codes),
                                    column(writer_.numbers), column(writer_.times)}
        .table;
  }

  template <class Items, class Add,
            class Table = std::invoke_result_t<Add, const typename Items::value_type&>>
  Offset<flatbuffers::Vector<Table>> list(const Items& items, Add add) {
    std::vector<Table> tables;
    tables.reserve(items.size());
    for (const auto& item : items) tables.push_back(add(item));
    return builder_.CreateVector(tables);
  }

  template <class T>
  Offset<packed::Definition> definition(const std::pair<const std::string, T>& entry) {
    const auto name = builder_.CreateString(entry.first);
    return packed::CreateDefinition(builder_, name, columns(entry.second));
  }

  Offset<packed::Prefab> prefab(const std::string& name, const Prefab& prefab) {
    const auto stored_name = builder_.CreateString(name);
    return packed::CreatePrefab(builder_, stored_name, objects(prefab.objects));
  }

  Offset<packed::Music> music() {
    const std::optional<Music>& song = level_.music;
    return song ? packed::CreateMusic(builder_, string(song->file), song->offset, song->bpm) : 0;
  }

  Offset<packed::Medium> medium(const std::string& name, const Digest& digest) {
    const auto file = files_.find(name);
    return InOrder<packed::Medium>{packed::CreateMedium, builder_, builder_.CreateString(name),
                                   builder_.CreateVector(digest.bytes.data(), digest.bytes.size()),
                                   file == files_.end() ? 0 : builder_.CreateVector(file->second)}
        .table;
  }

  Offset<packed::Text> text(const Text& text) {
    return InOrder<packed::Text>{packed::CreateText,
                                 builder_,
                                 string(text.content),
                                 string(text.font),
                                 string(text.mask),
                                 static_cast<std::uint8_t>(text.horizontal),
                                 static_cast<std::uint8_t>(text.vertical),
                                 text.wrap}
        .table;
  }

  Offset<packed::Object> object(const Object& object) {
    static const Object blank;
    using Duration = flatbuffers::Optional<std::int64_t>;
    return InOrder<packed::Object>{packed::CreateObject,
                                   builder_,
                                   string(object.id),
                                   string(object.parent),
                                   string(object.prefab),
                                   object.start.units,
                                   object.duration ? Duration{object.duration->units} : Duration{},
                                   object.layer,
                                   object.salt,
                                   object.active,
                                   columns(object.shape, blank.shape),
                                   columns(object.collider, blank.collider),
                                   string(object.texture),
                                   static_cast<std::uint8_t>(object.texture_wrap),
                                   object.text ? text(*object.text) : 0,
                                   object.outlive_parent,
                                   static_cast<std::uint8_t>(object.hurts_when),
                                   columns(object.inherit, blank.inherit),
                                   columns(object.delay),
                                   columns(object.position),
                                   columns(object.rotation),
                                   columns(object.scale),
                                   columns(object.size),
                                   columns(object.anchor_min),
                                   columns(object.anchor_max),
                                   columns(object.pivot),
                                   columns(object.color),
                                   columns(object.uv),
                                   columns(object.font_size),
                                   columns(object.fill),
                                   columns(object.appearing),
                                   columns(object.repeat)}
        .table;
  }

  Offset<flatbuffers::Vector<Offset<packed::Object>>> objects(const std::vector<Object>& all) {
    return list(all, [this](const Object& one) { return object(one); });
  }

  const Level& level_;
  const MediaFiles& files_;
  flatbuffers::FlatBufferBuilder builder_;
  ColumnWriter writer_;
};

}  // namespace

Bytes pack_level(const Level& level, const MediaFiles& media) {
  return LevelPacker{level, media}.pack();
}

}  // namespace tutti
