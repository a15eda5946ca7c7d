#include "shared/core/hash.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>
#include <xxhash.h>

#include "shared/core/c_library.hpp"

namespace tutti {

std::string Hash64::hex() const { return fmt::format("{:016x}", value); }

Hash64 hash_bytes(ByteView bytes, Hash64 seed) {
  return {XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed.value)};
}

Hash64 hash_words(std::span<const std::uint32_t> words, Hash64 seed) {
  return {XXH3_64bits_withSeed(words.data(), words.size_bytes(), seed.value)};
}

struct Sha256::State {
  Owned<EVP_MD_CTX, EVP_MD_CTX_free> context{EVP_MD_CTX_new()};
};

Sha256::Sha256() : state_(std::make_unique<State>()) {
  must_succeed(EVP_DigestInit_ex(state_->context.get(), EVP_sha256(), nullptr));
}
Sha256::Sha256(Sha256&&) noexcept = default;
Sha256& Sha256::operator=(Sha256&&) noexcept = default;
Sha256::~Sha256() = default;

void Sha256::update(ByteView bytes) {
  must_succeed(EVP_DigestUpdate(state_->context.get(), bytes.data(), bytes.size()));
}

Digest Sha256::digest() const {
  const State copy;
  must_succeed(EVP_MD_CTX_copy_ex(copy.context.get(), state_->context.get()));
  Digest digest;
  must_succeed(EVP_DigestFinal_ex(copy.context.get(), digest.bytes.data(), nullptr));
  return digest;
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
