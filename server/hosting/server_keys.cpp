#include "server/hosting/server_keys.hpp"

#include <fmt/core.h>

#include "server/store/store.hpp"
#include "shared/core/files.hpp"

namespace tutti {
namespace {

constexpr std::string_view kSigningFile = "signing.key";

bool is_there(const std::filesystem::path& file) {
  std::error_code ignored;
  return std::filesystem::exists(file, ignored);
}

// A shared secret that is missing must not be replaced by one that nobody else has.
Result<KeyPair> read_key_file(const std::filesystem::path& file) {
  if (is_there(file)) return KeyPair::load_or_create(file);
  return Error{fmt::format("cannot find the key file {}", file.string()), ErrorKind::unreadable};
}

}  // namespace

bool has_identity(const ServerSettings& settings) {
  return !settings.identity_key_file.empty() || is_there(settings.data_dir / kIdentityKeyFile);
}

Result<KeyPair> load_identity(const ServerSettings& settings) {
  if (!settings.identity_key_file.empty()) return read_key_file(settings.identity_key_file);
  return KeyPair::load_or_create(settings.data_dir / kIdentityKeyFile);
}

Result<KeyPair> load_signing_key(const ServerSettings& settings, const KeyPair& identity) {
  if (!settings.signing_key_file.empty()) return read_key_file(settings.signing_key_file);
  const std::filesystem::path rotated = settings.data_dir / kSigningFile;
  return is_there(rotated) ? read_key_file(rotated) : identity;
}

Status save_signing_key(const std::filesystem::path& data_dir, const KeyPair& key) {
  return write_file(data_dir / kSigningFile, bytes_of(key.secret().hex() + "\n"),
                    Readers::owner_only);
}

Status check_key_files(const ServerSettings& settings) {
  const Result<KeyPair> identity =
      has_identity(settings) ? load_identity(settings) : KeyPair::generate();
  if (!identity) return identity.error();
  const Result<KeyPair> signer = load_signing_key(settings, *identity);
  if (!signer) return signer.error();
  return Ok{};
}

}  // namespace tutti
