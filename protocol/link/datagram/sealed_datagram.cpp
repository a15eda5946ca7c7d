#include "protocol/link/sealed_datagram.hpp"

#include <cassert>

#include <openssl/evp.h>
#include <openssl/hmac.h>

#include "shared/core/byte_io.hpp"
#include "shared/core/c_library.hpp"

namespace tutti {
namespace {

constexpr std::size_t kDatagramHeader = 8;
constexpr std::size_t kDatagramTag = 16;
static_assert(kDatagramHeader + kDatagramTag == kDatagramOverhead);

using KeyMaterial = std::array<std::uint8_t, 32>;

KeyMaterial derive_key(const LinkSecret& secret, DatagramDirection direction, ChannelId channel) {
  Bytes purpose;
  append(purpose, bytes_of("tutti datagram key"));
  write_fixed(static_cast<std::uint8_t>(direction), purpose);
  write_fixed(channel.value, purpose);
  KeyMaterial key{};
  must_succeed(HMAC(EVP_sha256(), secret.bytes.data(), static_cast<int>(secret.bytes.size()),
                    purpose.data(), purpose.size(), key.data(), nullptr) != nullptr);
  return key;
}

}  // namespace

// AES-GCM under one key, whose schedule is computed once.
class ChannelCipher {
 public:
  ChannelCipher(const LinkSecret& secret, DatagramDirection direction, ChannelId channel) {
    assert(channel != kNoChannel);
    must_succeed(EVP_EncryptInit_ex(context_.get(), EVP_aes_128_gcm(), nullptr,
                                    derive_key(secret, direction, channel).data(), nullptr));
  }

  // Writes the ciphertext and then the tag.
  void encrypt(ByteView header, ByteView plain, std::uint8_t* out) {
    transform(header, plain, out, true);
    must_succeed(finish(out));
    must_succeed(EVP_CIPHER_CTX_ctrl(context_.get(), EVP_CTRL_AEAD_GET_TAG, kDatagramTag,
                                     out + plain.size()));
  }

  bool decrypt(ByteView header, ByteView sealed, std::uint8_t* out) {
    std::array<std::uint8_t, kDatagramTag> tag{};
    std::ranges::copy(sealed.last(kDatagramTag), tag.begin());
    transform(header, sealed.first(sealed.size() - kDatagramTag), out, false);
    must_succeed(
        EVP_CIPHER_CTX_ctrl(context_.get(), EVP_CTRL_AEAD_SET_TAG, kDatagramTag, tag.data()));
    return finish(out) > 0;
  }

 private:
  void transform(ByteView header, ByteView in, std::uint8_t* out, bool encrypting) {
    std::array<std::uint8_t, 12> nonce{};
    std::ranges::copy(header, nonce.begin());
    must_succeed(
        EVP_CipherInit_ex(context_.get(), nullptr, nullptr, nullptr, nonce.data(), encrypting));
    if (in.empty()) return;
    int written = 0;
    must_succeed(
        EVP_CipherUpdate(context_.get(), out, &written, in.data(), static_cast<int>(in.size())));
  }

  int finish(std::uint8_t* out) {
    int written = 0;  // Always none, in this mode.
    return EVP_CipherFinal_ex(context_.get(), out, &written);
  }

  Owned<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free> context_{EVP_CIPHER_CTX_new()};
};

std::optional<ChannelId> claimed_channel(ByteView datagram) {
  if (datagram.size() < kDatagramOverhead || datagram.size() > kMaxDatagramBytes) {
    return std::nullopt;
  }
  return ChannelId{ByteReader{datagram}.fixed<std::uint32_t>()};
}

DatagramSealer::DatagramSealer(const LinkSecret& secret, DatagramDirection direction,
                               ChannelId channel, std::uint32_t first_counter)
    : cipher_(std::make_unique<ChannelCipher>(secret, direction, channel)),
      channel_(channel),
      next_counter_(first_counter) {}

DatagramSealer::~DatagramSealer() = default;

ByteView DatagramSealer::seal(ByteView payload, DatagramBuffer& out) {
  assert(payload.size() <= kMaxDatagramPayload);
  if (next_counter_ == UINT32_MAX) return {};
  const std::uint64_t header = channel_.value | std::uint64_t{next_counter_++} << 32;
  for (std::size_t i = 0; i < kDatagramHeader; ++i) {
    out[i] = static_cast<std::uint8_t>(header >> 8 * i);
  }
  cipher_->encrypt({out.data(), kDatagramHeader}, payload, &out[kDatagramHeader]);
  return {out.data(), payload.size() + kDatagramOverhead};
}

DatagramOpener::DatagramOpener(const LinkSecret& secret, DatagramDirection direction,
                               ChannelId channel)
    : cipher_(std::make_unique<ChannelCipher>(secret, direction, channel)), channel_(channel) {}

DatagramOpener::~DatagramOpener() = default;

OpenedDatagram DatagramOpener::open(ByteView datagram, DatagramBuffer& out) {
  const std::optional<ChannelId> claimed = claimed_channel(datagram);
  if (!claimed) return {DatagramVerdict::bad_size};
  if (*claimed != channel_) return {DatagramVerdict::unknown_channel};
  const ByteView header = datagram.first(kDatagramHeader);
  if (!cipher_->decrypt(header, datagram.subspan(kDatagramHeader), out.data())) {
    return {DatagramVerdict::forged};
  }

  const std::int64_t counter = ByteReader{header.last(4)}.fixed<std::uint32_t>();
  const bool is_newest = counter > newest_;
  if (is_newest) {
    seen_ <<= static_cast<std::size_t>(std::min<std::int64_t>(counter - newest_, kReplayWindow));
    newest_ = counter;
  }
  const auto age = static_cast<std::size_t>(newest_ - counter);
  if (age >= kReplayWindow || seen_[age]) return {DatagramVerdict::replayed};
  seen_[age] = true;
  return {DatagramVerdict::accepted, {out.data(), datagram.size() - kDatagramOverhead}, is_newest};
}

}  // namespace tutti
