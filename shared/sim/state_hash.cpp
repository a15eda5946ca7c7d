#include "shared/sim/state_hash.hpp"

namespace tutti {
namespace {

// Gathers words on the stack, so that a tick of a few hundred avatars is one call of the hash.
// Where it breaks a longer run is part of the rules.
class WordChain {
 public:
  explicit WordChain(Hash64 previous) : hash_(previous) {}

  template <class... Fields>
  void add(Fields... fields) {
    if (count_ + sizeof...(fields) > words_.size()) fold();
    std::size_t count = count_;
    ((words_[count++] = static_cast<std::uint32_t>(fields)), ...);
    count_ = count;
  }

  Hash64 fold() {
    hash_ = hash_words({words_.data(), count_}, hash_);
    count_ = 0;
    return hash_;
  }

 private:
  std::array<std::uint32_t, 4608> words_;  // Not zeroed: that would cost more than the hash.
  std::size_t count_ = 0;
  Hash64 hash_;
};

std::uint32_t high_word(std::uint64_t value) { return static_cast<std::uint32_t>(value >> 32); }

std::uint32_t word_of_bytes(auto a, auto b, auto c, auto d) {
  return static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b) << 8 |
         static_cast<std::uint32_t>(c) << 16 | static_cast<std::uint32_t>(d) << 24;
}

// `last_hazard` stays out: it decides nothing.
void add_avatar(WordChain& chain, const Avatar& a, Input input) {
  chain.add(input.bits(), word_of(a.position.x), word_of(a.position.y),
            word_of_bytes(a.status, a.connected, a.ranked, a.lives), a.hits, a.dashes,
            a.furthest.units, high_word(a.furthest.units),
            word_of_bytes(a.appearing, a.dashing, a.dash_protection, a.dash_cooldown),
            word_of_bytes(a.pushed, a.hit_protection, a.reviving, a.rescuing), a.revival_checkpoint,
            word_of(a.dash_direction.x), word_of(a.dash_direction.y), word_of(a.push_direction.x),
            word_of(a.push_direction.y));
}

}  // namespace

Hash64 first_state_hash(const Match& match) {
  const MatchOptions& options = match.options;
  WordChain chain{{}};
  chain.add(rules_version_of(options), options.mode, options.lives, options.speed,
            options.seed.value, match.avatars.size());
  if (const std::optional<LevelTime>& from = options.practice_from)
    chain.add(from->units, high_word(from->units));
  return chain.fold();
}

Hash64 next_state_hash(const Match& match, std::span<const Input> inputs,
                       std::span<const RosterEvent> events) {
  WordChain chain{match.state_hash};
  chain.add(match.tick.index, match.playhead.units, high_word(match.playhead.units),
            word_of_bytes(match.finished, match.rewind, match.pace, match.wipe_in), match.heals_due,
            high_word(match.heals_due), match.checkpoints_reached, match.scene_hash.value,
            high_word(match.scene_hash.value), events.size());
  for (const RosterEvent& event : events) chain.add(event.change, event.slot.index);
  for (std::size_t slot = 0; slot < match.avatars.size(); ++slot) {
    add_avatar(chain, match.avatars[slot], slot < inputs.size() ? inputs[slot] : Input{});
  }
  return chain.fold();
}

}  // namespace tutti
