#include "shared/core/key_pair.hpp"

#include <bit>

#include <openssl/evp.h>
#include <openssl/rand.h>

#include "shared/core/c_library.hpp"

namespace tutti {
namespace {

using OwnedKey = Owned<EVP_PKEY, EVP_PKEY_free>;
using SigningContext = Owned<EVP_MD_CTX, EVP_MD_CTX_free>;

OwnedKey private_key(const SecretKey& secret) {
  return OwnedKey{EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr, secret.bytes.data(),
                                               secret.bytes.size())};
}

}  // namespace

void fill_with_entropy(std::span<std::uint8_t> bytes) {
  must_succeed(RAND_bytes(bytes.data(), static_cast<int>(bytes.size())));
}

std::uint64_t random_word() {
  std::array<std::uint8_t, sizeof(std::uint64_t)> bytes{};
  fill_with_entropy(bytes);
  return std::bit_cast<std::uint64_t>(bytes);
}

KeyPair::KeyPair(const SecretKey& secret) : secret_(secret) {
  std::size_t size = public_key_.bytes.size();
  must_succeed(
      EVP_PKEY_get_raw_public_key(private_key(secret).get(), public_key_.bytes.data(), &size));
}

KeyPair KeyPair::generate() {
  SecretKey secret;
  fill_with_entropy(secret.bytes);
  return KeyPair{secret};
}

Signature KeyPair::sign(ByteView message) const {
  const OwnedKey key = private_key(secret_);
  const SigningContext context{EVP_MD_CTX_new()};
  must_succeed(EVP_DigestSignInit(context.get(), nullptr, nullptr, nullptr, key.get()));
  Signature signature;
  std::size_t size = signature.bytes.size();
  must_succeed(
      EVP_DigestSign(context.get(), signature.bytes.data(), &size, message.data(), message.size()));
  return signature;
}

bool is_signed_by(const PublicKey& key, ByteView message, const Signature& signature) {
  const OwnedKey signer{
      EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, nullptr, key.bytes.data(), key.bytes.size())};
  const SigningContext context{EVP_MD_CTX_new()};
  return signer &&
         EVP_DigestVerifyInit(context.get(), nullptr, nullptr, nullptr, signer.get()) == 1 &&
         EVP_DigestVerify(context.get(), signature.bytes.data(), signature.bytes.size(),
                          message.data(), message.size()) == 1;
}

}  // namespace tutti
