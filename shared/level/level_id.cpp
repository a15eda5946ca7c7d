#include "shared/level/level_id.hpp"

#include "shared/core/byte_io.hpp"
#include "shared/core/hash.hpp"
#include "shared/level/fields.hpp"
#include "shared/level/tracks.hpp"

namespace tutti {
namespace {

template <class Value>
void hold_throughout(Track<Value>& track, const std::type_identity_t<Value>& value) {
  track = {{.value = value}};
}

// A T whose tracks hold, as bare values, what they mean when they are empty. Writing that out is
// only spelling.
template <class T>
T with_defaults_spelled_out() {
  T record{};
  TracksOf<T>::list([&](std::string_view /*name*/, auto member, const auto& fallback) {
    hold_throughout(record.*member, fallback);
  });
  if constexpr (std::is_same_v<T, Level>) {
    record.camera = with_defaults_spelled_out<CameraTracks>();
    record.player = with_defaults_spelled_out<PlayerTracks>();
    for (std::size_t effect = 0; effect < kPostEffects; ++effect) {
      hold_throughout(record.post[effect], switched_off(static_cast<PostEffect>(effect)));
    }
  }
  return record;
}

template <class T>
bool is_default(const T& value, const T& blank, const T& spelled_out) {
  if constexpr (HasFields<T>) {
    bool all = true;
    for_each_field<T>([&](std::uint32_t /*number*/, auto member) {
      all = all && is_default(value.*member, blank.*member, spelled_out.*member);
    });
    return all;
  } else if constexpr (std::is_same_v<T, PostTracks>) {
    for (std::size_t effect = 0; effect < kPostEffects; ++effect) {
      if (!is_default(value[effect], blank[effect], spelled_out[effect])) return false;
    }
    return true;
  } else {
    return value == blank || value == spelled_out;
  }
}

// A struct is the number and value of each field that is not at its default, and then a zero.
// Lists and texts start with their size, so no two levels give the same bytes.
class IdHasher {
 public:
  explicit IdHasher(const Level& level) : level_(level) {}

  LevelId finish() {
    sha_.update(pending_);
    return {sha_.digest().bytes};
  }

  template <HasFields T>
  void add(const T& record) {
    [[maybe_unused]] static const T blank{};
    [[maybe_unused]] static const T spelled_out = with_defaults_spelled_out<T>();
    for_each_field<T>([&](std::uint32_t number, auto member) {
      if constexpr (!std::is_same_v<decltype(member), EditorNotes Level::*>) {
        if (is_default(record.*member, blank.*member, spelled_out.*member)) return;
        add_count(number + 1);
        add(record.*member);
      }
    });
    add_count(0);
    if (pending_.size() < kBatchBytes) return;
    sha_.update(pending_);
    pending_.clear();
  }

 private:
  static constexpr std::size_t kBatchBytes = 16'384;

  void add_count(std::size_t count) { write_varint(static_cast<std::uint32_t>(count), pending_); }

  void add(float number) { write_fixed(word_of(number), pending_); }
  void add(bool flag) { add_count(flag ? 1 : 0); }

  template <std::integral T>
  void add(T number) {
    write_fixed(static_cast<std::make_unsigned_t<T>>(number), pending_);
  }

  template <class T>
    requires std::is_enum_v<T>
  void add(T choice) {
    add_count(static_cast<std::size_t>(choice));
  }

  void add(const std::string& text) {
    add_count(text.size());
    append(pending_, bytes_of(text));
  }

  // An empty one is its field's default, and does not get here.
  template <class T>
  void add(const std::optional<T>& present) {
    add(*present);
  }

  template <class... Kinds>
  void add(const std::variant<Kinds...>& value) {
    add_count(value.index());
    std::visit([this](const auto& held) { this->add(held); }, value);
  }

  template <class T, std::size_t Size>
  void add(const std::array<T, Size>& items) {
    for (const T& item : items) add(item);
  }

  template <class T>
  void add(const std::vector<T>& items) {
    add_count(items.size());
    for (const T& item : items) add(item);
  }

  template <class T>
  void add(const std::map<std::string, T>& named) {
    add_count(named.size());
    for (const auto& [name, item] : named) {
      add(name);
      add(item);
    }
  }

  // A duration that ends with the level is the default, except in a prefab, whose start varies.
  void add(const std::vector<Object>& objects) {
    add_count(objects.size());
    for (const Object& object : objects) {
      if (&objects == &level_.objects && object.duration == level_.length - object.start) {
        Object open_ended = object;
        open_ended.duration.reset();
        add(open_ended);
      } else {
        add(object);
      }
    }
  }

  // Effects, and their parameters, are numbered like fields: both lists may grow.
  void add(const PostTracks& post) {
    for (std::size_t effect = 0; effect < post.size(); ++effect) {
      if (is_default(post[effect], switched_off(static_cast<PostEffect>(effect)))) continue;
      const PostValue fallback = default_value(static_cast<PostEffect>(effect));
      add_count(effect + 1);
      add_count(post[effect].size());
      for (const Key<PostValue>& key : post[effect]) add_post_key(key, fallback.parameters);
    }
    add_count(0);
  }

  void add_post_key(Key<PostValue> key, const std::vector<PostParameter>& fallbacks) {
    const std::vector<PostParameter> parameters = std::exchange(key.value.parameters, {});
    add(key);
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      if (i < fallbacks.size() && parameters[i] == fallbacks[i]) continue;
      add_count(i + 1);
      add(parameters[i]);
    }
    add_count(0);
  }

  const Level& level_;
  Sha256 sha_;
  Bytes pending_;
};

}  // namespace

LevelId level_id(const Level& level) {
  IdHasher hasher{level};
  hasher.add(level);
  return hasher.finish();
}

}  // namespace tutti
