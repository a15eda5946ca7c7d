#include "shared/level/level_id.hpp"

#include "shared/core/byte_io.hpp"
#include "shared/core/hash.hpp"
#include "shared/level/fields.hpp"

namespace tutti {
namespace {

using PostTracks = decltype(Level::post);

template <class Value>
Track<Value> bare(Value value) {
  return {{.value = std::move(value)}};
}

// A T whose tracks hold, as bare values, what they mean when they are empty. Writing that out is
// only spelling.
template <class T>
T with_defaults_spelled_out() {
  return {};
}

template <>
Object with_defaults_spelled_out() {
  const auto middle = bare<VectorValue>(Vec2{0.5F, 0.5F});
  const auto whole = bare<VectorValue>(Vec2{1, 1});
  return {.position = bare(VectorValue{}),
          .rotation = bare(NumberValue{}),
          .scale = whole,
          .size = whole,
          .anchor_min = middle,
          .anchor_max = middle,
          .pivot = middle,
          .color = bare(Paint{}),
          .uv = bare(Uv{}),
          .font_size = bare(FontSize{}),
          .fill = bare(Fill{}),
          .appearing = bare(Appearing{})};
}

template <>
CameraTracks with_defaults_spelled_out() {
  return {.position = bare(VectorValue{}),
          .rotation = bare(NumberValue{}),
          .zoom = bare<NumberValue>(10.0F),
          .pivot = bare<VectorValue>(Vec2{0.5F, 0.5F})};
}

template <>
PlayerTracks with_defaults_spelled_out() {
  return {bare<NumberValue>(1.0F), bare<NumberValue>(1.0F), bare(true), bare(true), bare(true)};
}

template <>
Level with_defaults_spelled_out() {
  Level level;
  level.background = bare<ColorValue>(kBlack);
  level.screen_limit = bare(ScreenLimit{});
  level.camera = with_defaults_spelled_out<CameraTracks>();
  level.player = with_defaults_spelled_out<PlayerTracks>();
  for (std::size_t effect = 0; effect < kPostEffects; ++effect) {
    level.post[effect] = bare(default_value(static_cast<PostEffect>(effect)));
    level.post[effect][0].value.enabled = false;
  }
  return level;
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
  LevelId finish() {
    sha_.update(pending_);
    return {sha_.digest().bytes};
  }

  template <HasFields T>
  void add(const T& record) {
    [[maybe_unused]] static const T blank{};
    [[maybe_unused]] static const T spelled_out = with_defaults_spelled_out<T>();
    for_each_field<T>([&](std::uint32_t number, auto member) {
      if (is_default(record.*member, blank.*member, spelled_out.*member)) return;
      add_count(number + 1);
      add(record.*member);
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

  // Effects, and their parameters, are numbered like fields: both lists may grow.
  void add(const PostTracks& post) {
    static const PostTracks switched_off = with_defaults_spelled_out<Level>().post;
    for (std::size_t effect = 0; effect < post.size(); ++effect) {
      if (is_default(post[effect], {}, switched_off[effect])) continue;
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

  Sha256 sha_;
  Bytes pending_;
};

}  // namespace

LevelId level_id(const Level& level) {
  IdHasher hasher;
  hasher.add(level);
  return hasher.finish();
}

}  // namespace tutti
