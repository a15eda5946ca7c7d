#include "shared/system/detail/draft_file.hpp"

#include <thread>

#include <aclapi.h>
#include <sddl.h>

#include "shared/system/folders.hpp"
#include "shared/system/whole_paths.hpp"
#include "shared/system/windows/win32.hpp"

namespace tutti::os {
namespace {

using SecurityDescriptor = Owned<void, LocalFree>;

// The user and the system, and nothing that the folder would pass down.
SecurityDescriptor for_the_user_alone(const std::wstring& inheritance = L"") {
  alignas(TOKEN_USER) std::array<std::byte, 256> user{};
  DWORD size = 0;
  HANDLE token = nullptr;
  if (!::OpenProcessToken(::GetCurrentProcess(), TOKEN_QUERY, &token)) return nullptr;
  const Handle owned_token{token};
  wchar_t* id = nullptr;
  if (!::GetTokenInformation(token, TokenUser, user.data(), user.size(), &size) ||
      !::ConvertSidToStringSidW(reinterpret_cast<TOKEN_USER*>(user.data())->User.Sid, &id))
    return nullptr;
  const Owned<wchar_t, LocalFree> owned_id{id};
  PSECURITY_DESCRIPTOR made = nullptr;
  ::ConvertStringSecurityDescriptorToSecurityDescriptorW(
      (L"D:P(A;" + inheritance + L";FA;;;SY)(A;" + inheritance + L";FA;;;" + id + L")").c_str(),
      SDDL_REVISION_1, &made, nullptr);
  return SecurityDescriptor{made};
}

// Null if it is missing, or its disk has no access lists.
SecurityDescriptor access_list_of(const std::filesystem::path& file) {
  PSECURITY_DESCRIPTOR found = nullptr;
  ::GetNamedSecurityInfoW(file.c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr, nullptr,
                          nullptr, nullptr, &found);
  return SecurityDescriptor{found};
}

// A reader or a virus scanner that has either file open makes this fail for a moment.
bool move_patiently(const std::filesystem::path& from, const std::filesystem::path& to,
                    DWORD flags) {
  constexpr int kMostTries = 200;
  for (int tries = 1; !::MoveFileExW(from.c_str(), to.c_str(), flags | MOVEFILE_WRITE_THROUGH);
       ++tries) {
    const DWORD fault = ::GetLastError();
    if (tries == kMostTries || (fault != ERROR_ACCESS_DENIED && fault != ERROR_SHARING_VIOLATION))
      return false;
    std::this_thread::sleep_for(std::chrono::milliseconds{10});
  }
  return true;
}

}  // namespace

Result<DraftFile> DraftFile::start(const std::filesystem::path& file, Readers readers,
                                   const Name& name) {
  if (const Status plain = check_name("write", file); !plain) return plain.error();
  std::error_code fault;
  std::filesystem::create_directories(folder_of(file), fault);
  if (fault) return cannot("write", file, fault.message());
  const std::filesystem::path target = real_path(file);
  if (const DWORD kind = ::GetFileAttributesW(target.c_str()); kind != INVALID_FILE_ATTRIBUTES) {
    if ((kind & FILE_ATTRIBUTE_DIRECTORY) != 0)
      return cannot("write", file, std::generic_category().message(EISDIR));
    if ((kind & FILE_ATTRIBUTE_READONLY) != 0) return cannot("write", file, "it is read-only");
  }
  const bool is_private = readers == Readers::owner_only;
  const SecurityDescriptor access = is_private ? for_the_user_alone() : access_list_of(target);
  if (is_private && !access) return refused_to("write", file);
  SECURITY_ATTRIBUTES security{sizeof security, access.get(), FALSE};
  const std::filesystem::path path = folder_of(target) / name.with_random_digits();
  Handle opened = open_file(path, GENERIC_WRITE, CREATE_NEW, &security);
  if (!opened) return refused_to("write", file);
  return DraftFile{target, path, descriptor_of(std::move(opened))};
}

Status DraftFile::replace_file() {
  is_in_place_ = ::FlushFileBuffers(handle_of(descriptor_.number())) &&
                 move_patiently(path_, file_, MOVEFILE_REPLACE_EXISTING);
  if (!is_in_place_) return refused_to("write", file_);
  return Ok{};
}

Result<bool> DraftFile::become_new_file() {
  is_in_place_ =
      ::FlushFileBuffers(handle_of(descriptor_.number())) && move_patiently(path_, file_, 0);
  if (!is_in_place_ && ::GetLastError() != ERROR_ALREADY_EXISTS &&
      ::GetLastError() != ERROR_FILE_EXISTS)
    return refused_to("write", file_);
  return is_in_place_;
}

}  // namespace tutti::os

std::error_code tutti::make_private(const std::filesystem::path& folder) {
  const os::SecurityDescriptor access = os::for_the_user_alone(L"OICI");
  const bool is_set =
      access && ::SetFileSecurityW(folder.c_str(),
                                   DACL_SECURITY_INFORMATION | PROTECTED_DACL_SECURITY_INFORMATION,
                                   access.get());
  return is_set ? std::error_code{} : os::last_fault();
}
