#include "shared/core/hash.hpp"

#include <fmt/format.h>
#include <xxhash.h>

namespace tutti {

std::string Hash64::hex() const { return fmt::format("{:016x}", value); }

Hash64 hash_bytes(ByteView bytes, Hash64 seed) {
  return {XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed.value)};
}

Hash64 hash_words(std::span<const std::uint32_t> words, Hash64 seed) {
  return {XXH3_64bits_withSeed(words.data(), words.size_bytes(), seed.value)};
}

Digest sha256(ByteView bytes) {
  Sha256 hasher;
  hasher.update(bytes);
  return hasher.digest();
}

bool is_same_secret(std::string_view a, std::string_view b) {
  return sha256(bytes_of(a)) == sha256(bytes_of(b));
}

}  // namespace tutti
