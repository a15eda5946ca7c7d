#pragma once

#include <bit>
#include <memory>

#include "shared/core/ids.hpp"

namespace tutti {

static_assert(std::endian::native == std::endian::little, "hashes are taken over words in memory");

struct Hash64 {
  std::uint64_t value = 0;

  friend constexpr auto operator<=>(Hash64, Hash64) = default;
  [[nodiscard]] std::string hex() const;  // 16 digits
};

// XXH3. Passing one hash as the next one's `seed` chains them.
[[nodiscard]] Hash64 hash_bytes(ByteView bytes, Hash64 seed = {});
[[nodiscard]] Hash64 hash_words(std::span<const std::uint32_t> words, Hash64 seed = {});

// The word that stands for a number in a hash. Adding +0 turns -0 into +0.
inline std::uint32_t word_of(float number) { return std::bit_cast<std::uint32_t>(number + 0.0F); }

class Sha256 {
 public:
  Sha256();
  Sha256(Sha256&&) noexcept;
  Sha256& operator=(Sha256&&) noexcept;
  ~Sha256();

  void update(ByteView bytes);
  // Gives the digest of everything so far. More may follow.
  [[nodiscard]] Digest digest() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

[[nodiscard]] Digest sha256(ByteView bytes);

// Compares passwords in a time that tells nothing of where they differ.
[[nodiscard]] bool is_same_secret(std::string_view a, std::string_view b);

}  // namespace tutti
