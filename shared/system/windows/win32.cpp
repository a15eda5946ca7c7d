#include "shared/system/windows/win32.hpp"

#include <fcntl.h>
#include <io.h>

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
    if (name.ends_with(L'.') || name.ends_with(L' ') || name.find(L':') != std::wstring::npos)
      return cannot(action, file,
                    "Windows allows no colon in a name, nor a dot or a space at its end");
  }
  return Ok{};
}

std::filesystem::path final_path_of(const std::filesystem::path& file) {
  std::error_code ignored;
  const std::filesystem::path whole = std::filesystem::absolute(file, ignored);
  const Handle opened = open_file(whole, 0, OPEN_EXISTING);
  std::wstring path(32'768, L'\0');
  path.resize(opened ? ::GetFinalPathNameByHandleW(opened.get(), path.data(),
                                                   static_cast<DWORD>(path.size()), 0)
                     : 0);
  if (path.empty()) {
    return whole.has_relative_path() && whole.has_filename()
               ? final_path_of(whole.parent_path()) / whole.filename()
               : whole;
  }
  // The standard library does not know these prefixes.
  if (path.starts_with(LR"(\\?\UNC\)")) return path.replace(0, 7, L"\\");
  return path.starts_with(LR"(\\?\)") ? path.substr(4) : path;
}

}  // namespace tutti::os
