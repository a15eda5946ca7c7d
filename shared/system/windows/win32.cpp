#include "shared/system/windows/win32.hpp"

#include <fcntl.h>
#include <io.h>

#include "shared/system/folders.hpp"

namespace tutti::os {

Descriptor::~Descriptor() {
  if (is_open()) ::_close(number_);
}

Handle open_file(const std::filesystem::path& file, DWORD access, DWORD disposition,
                 SECURITY_ATTRIBUTES* security) {
  // The flag lets it open folders too.
  return owned(::CreateFileW(file.c_str(), access, kShareAll, security, disposition,
                             FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

Descriptor descriptor_of(Handle handle) {
  return Descriptor{
      ::_open_osfhandle(reinterpret_cast<std::intptr_t>(handle.release()), _O_BINARY)};
}

HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(::_get_osfhandle(descriptor)); }

Error refused_to(std::string_view action, const std::filesystem::path& file) {
  // The standard's words are the same on every system, where it has any.
  const std::error_code fault = last_fault();
  return cannot(action, file, fault.default_error_condition().message());
}

bool write_all(const Descriptor& to, ByteView content) {
  constexpr std::size_t kMostAtOnce = std::size_t{1} << 30;
  while (!content.empty()) {
    const int written = ::_write(to.number(), content.data(),
                                 static_cast<unsigned>(std::min(content.size(), kMostAtOnce)));
    if (written <= 0) return false;
    content = content.subspan(written);
  }
  return true;
}

Status check_name(std::string_view action, const std::filesystem::path& file) {
  for (const std::filesystem::path& part : file.relative_path()) {
    const std::wstring& name = part.native();
    if (name == L"." || name == L"..") continue;
    if (name.ends_with(L'.') || name.ends_with(L' ') ||
        name.find_first_of(L":*?\"<>|") != std::wstring::npos)
      return cannot(action, file,
                    R"(Windows allows none of :*?"<>| in a name, nor a dot or a space at its end)");
    if (is_device_name(part.string()))
      return cannot(action, file, "Windows keeps that name for a device");
  }
  return Ok{};
}

}  // namespace tutti::os
