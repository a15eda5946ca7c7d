#include "server/host/server_keys.hpp"

#include <fmt/format.h>

#include "server/records/store.hpp"
#include "shared/system/files.hpp"
#include "shared/system/key_file.hpp"

namespace tutti {
namespace {

constexpr std::string_view kSigningFile = "signing.key";

bool is_there(const std::filesystem::path& file) {
  std::error_code ignored;
  return std::filesystem::exists(file, ignored);
}

// A shared secret that is missing must not be replaced by one that nobody else has.
Result<KeyPair> read_key_file(const std::filesystem::path& file) {
  if (is_there(file)) return load_or_create_key(file);
  return Error{fmt::format("cannot find the key file {}", file.string()), ErrorKind::unreadable};
}

}  // namespace

bool has_identity(const HostSettings& settings) {
  return !settings.identity_key_file.empty() || is_there(settings.data_dir / kIdentityKeyFile);
}

Result<KeyPair> load_identity(const HostSettings& settings) {
  if (!settings.identity_key_file.empty()) return read_key_file(settings.identity_key_file);
  return load_or_create_key(settings.data_dir / kIdentityKeyFile);
}

Result<KeyPair> load_signing_key(const HostSettings& settings, const KeyPair& identity) {
  if (!settings.signing_key_file.empty()) return read_key_file(settings.signing_key_file);
  const std::filesystem::path rotated = settings.data_dir / kSigningFile;
  return is_there(rotated) ? read_key_file(rotated) : identity;
}

Status save_signing_key(const std::filesystem::path& data_dir, const KeyPair& key) {
  return write_file(data_dir / kSigningFile, bytes_of(key.secret().hex() + "\n"),
                    Readers::owner_only);
}

Status check_key_files(const HostSettings& settings) {
  const Result<KeyPair> identity =
      has_identity(settings) ? load_identity(settings) : KeyPair::generate();
  if (!identity) return identity.error();
  const Result<KeyPair> signer = load_signing_key(settings, *identity);
  if (!signer) return signer.error();
  return Ok{};
}

}  // namespace tutti
