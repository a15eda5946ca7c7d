#include <fmt/format.h>

#include "shared/core/compress.hpp"
#include "shared/core/hash.hpp"
#include "shared/level/format_version.hpp"
#include "shared/level/limits.hpp"
#include "shared/packed/packed.hpp"
#include "shared/packed/packed_columns.hpp"
#include "shared/packed/packed_generated.h"

namespace tutti {
namespace {

// The least that a table takes: an offset to it, and its own to its list of fields.
constexpr std::size_t kSmallestTableBytes = 8;
// The model may take this many times the caller's limit on the stored size, and a little more.
constexpr std::size_t kModelBytesPerStoredByte = 8;
constexpr std::size_t kSpareModelBytes = std::size_t{16} << 20;

template <class T>
using StoredList = flatbuffers::Vector<flatbuffers::Offset<T>>;

Error damaged_level(std::string_view cause) {
  return {fmt::format("the packed level is damaged: {}", cause)};
}

class LevelUnpacker {
 public:
  explicit LevelUnpacker(UnpackBudget& budget) : budget_(budget) {}

  Level level(const packed::Level& stored) {
    Level made{.name = string(stored.name()),
               .author = string(stored.author()),
               .description = string(stored.description()),
               .license = string(stored.license()),
               .fps = stored.fps(),
               .length = {stored.length()},
               .seed = {stored.seed()},
               .hierarchy = Hierarchy{stored.hierarchy()},
               .objects = objects(*stored.objects())};
    if (const packed::Music* music = stored.music()) {
      made.music = Music{string(music->file()), music->offset(), music->bpm()};
    }
    const auto read_value = [this](const auto& from, auto& to) { this->read(from.value(), to); };
    read_named(*stored.themes(), made.themes, read_value);
    read_named(*stored.shapes(), made.shapes, read_value);
    read_named(*stored.prefabs(), made.prefabs, [this](const packed::Prefab& from, Prefab& to) {
      to.objects = objects(*from.objects());
    });
    read_named(*stored.media(), made.media,
               [this](const packed::Medium& from, Digest& to) { read_medium(from, to); });
    read(stored.checkpoints(), made.checkpoints);
    read(stored.background(), made.background);
    read(stored.theme(), made.theme);
    read(stored.screen_limit(), made.screen_limit);
    read(stored.camera(), made.camera);
    read(stored.player(), made.player);
    read(stored.post(), made.post);
    return made;
  }

  MediaFiles take_files() { return std::move(files_); }

 private:
  template <class T>
  ByteView bytes(const flatbuffers::Vector<T>* stored) {
    if (stored == nullptr || !budget_.read(stored->size() * sizeof(T))) return {};
    return {stored->Data(), stored->size() * sizeof(T)};
  }

  std::string string(const flatbuffers::String* stored) {
    return std::string{text_of(bytes<char>(stored))};
  }

  template <class T>
  void read(const packed::Columns* stored, T& value) {
    if (stored == nullptr) return;
    ColumnReader{bytes(stored->codes()), bytes(stored->numbers()), bytes(stored->times()), budget_}
        .read_all(value);
  }

  template <class Table, class T, class Read>
  void read_named(const StoredList<Table>& stored, std::map<std::string, T>& named, Read read_one) {
    if (stored.size() > kMaxDefinitions) budget_.fail("one of its lists is over the limit");
    for (const Table* entry : stored) {
      if (!budget_.read(kSmallestTableBytes)) return;
      const auto [place, is_new] = named.try_emplace(string(entry->name()));
      if (!is_new) budget_.fail("a name is defined twice");
      read_one(*entry, place->second);
    }
  }

  void read_medium(const packed::Medium& stored, Digest& digest) {
    const std::optional<Digest> stated = Digest::from_bytes(bytes(stored.digest()));
    if (!stated) budget_.fail("a media file's digest has the wrong size");
    if (!budget_.fault().empty()) return;
    digest = *stated;
    if (stored.content() == nullptr) return;
    const ByteView content = bytes(stored.content());
    if (sha256(content) != digest) budget_.fail("a media file does not match its digest");
    files_.try_emplace(stored.name()->str(), content.begin(), content.end());
  }

  std::vector<Object> objects(const StoredList<packed::Object>& stored) {
    std::vector<Object> made;
    if (stored.size() > kMaxObjects) budget_.fail("it has more objects than the limit");
    if (!budget_.read(stored.size() * kSmallestTableBytes)) return made;
    if (!budget_.allocate(stored.size() * sizeof(Object))) return made;
    made.reserve(stored.size());
    for (const packed::Object* one : stored) {
      made.push_back(object_without_columns(*one));
      read_columns(*one, made.back());
    }
    return made;
  }

  Object object_without_columns(const packed::Object& stored) {
    Object made{.id = string(stored.id()),
                .parent = string(stored.parent()),
                .prefab = string(stored.prefab()),
                .start = {stored.start()},
                .layer = stored.layer(),
                .salt = stored.salt(),
                .active = stored.active(),
                .texture = string(stored.texture()),
                .texture_wrap = TextureWrap{stored.texture_wrap()},
                .outlive_parent = stored.outlive_parent(),
                .hurts_when = HurtsWhen{stored.hurts_when()}};
    if (stored.duration()) made.duration = LevelTime{*stored.duration()};
    if (const packed::Text* text = stored.text()) {
      made.text = Text{string(text->content()),
                       string(text->font()),
                       string(text->mask()),
                       HorizontalAlign{text->horizontal()},
                       VerticalAlign{text->vertical()},
                       text->wrap()};
    }
    return made;
  }

  void read_columns(const packed::Object& stored, Object& object) {
    read(stored.shape(), object.shape);
    read(stored.collider(), object.collider);
    read(stored.inherit(), object.inherit);
    read(stored.delay(), object.delay);
    read(stored.position(), object.position);
    read(stored.rotation(), object.rotation);
    read(stored.scale(), object.scale);
    read(stored.size(), object.size);
    read(stored.anchor_min(), object.anchor_min);
    read(stored.anchor_max(), object.anchor_max);
    read(stored.pivot(), object.pivot);
    read(stored.color(), object.color);
    read(stored.uv(), object.uv);
    read(stored.font_size(), object.font_size);
    read(stored.fill(), object.fill);
    read(stored.appearing(), object.appearing);
    read(stored.repeat(), object.repeat);
  }

  UnpackBudget& budget_;
  MediaFiles files_;
};

Result<const packed::Level*> verified_root(ByteView buffer) {
  if (buffer.size() < kSmallestTableBytes || !packed::LevelBufferHasIdentifier(buffer.data())) {
    return Error{"this is not a packed level"};
  }
  // The default of a million tables would refuse large levels; this one still bounds the time.
  const auto most_tables = static_cast<flatbuffers::uoffset_t>(buffer.size() / kSmallestTableBytes);
  constexpr flatbuffers::uoffset_t kDeepestTable = 8;
  flatbuffers::Verifier verifier{buffer.data(), buffer.size(), kDeepestTable, most_tables};
  if (!packed::VerifyLevelBuffer(verifier)) return damaged_level("its tables do not hold together");

  const packed::Level* root = packed::GetLevel(buffer.data());
  if (root->version() == 0) return damaged_level("it states no version");
  if (root->version() > kNewestLevelVersion) {
    return Error{fmt::format("the packed level has format version {}, and this program reads up to "
                             "{}: update it",
                             root->version(), kNewestLevelVersion),
                 ErrorKind::unsupported};
  }
  return root;
}

}  // namespace

bool looks_packed(ByteView bytes) { return text_of(bytes).starts_with("\x28\xb5\x2f\xfd"); }

Result<LoadedLevel> unpack_level(ByteView packed, std::size_t max_bytes) {
  const std::size_t limit = std::min<std::size_t>(max_bytes, FLATBUFFERS_MAX_BUFFER_SIZE - 1);
  const Result<Bytes> buffer = decompress(packed, limit);
  if (!buffer) return Error{"cannot unpack the level: " + buffer.error().message};
  const Result<const packed::Level*> root = verified_root(*buffer);
  if (!root) return root.error();

  UnpackBudget budget{buffer->size(), limit * kModelBytesPerStoredByte + kSpareModelBytes};
  LevelUnpacker unpacker{budget};
  Level level = unpacker.level(**root);
  if (!budget.fault().empty()) return damaged_level(budget.fault());
  if (static_cast<int>((*root)->version()) < lowest_version_for(level))
    return damaged_level("it uses fields that its version does not have");
  return adopt_level(std::move(level), unpacker.take_files());
}

Result<LoadedLevel> unpack_bundled_level(ByteView packed, const LevelId& id,
                                         std::size_t max_bytes) {
  Result<LoadedLevel> loaded = unpack_level(packed, max_bytes);
  if (!loaded) {
    return Error{"the bundled level is refused: " + loaded.error().message, loaded.error().kind};
  }
  if (loaded->id != id) {
    return Error{fmt::format("the bundled level has the id {}, but the match was played on {}",
                             loaded->id.hex(), id.hex())};
  }
  return loaded;
}

}  // namespace tutti
