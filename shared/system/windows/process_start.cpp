#include "shared/system/process_start.hpp"

#include <fcntl.h>
#include <io.h>
#include <timeapi.h>

#include "shared/system/hushed_errors.hpp"
#include "shared/system/windows/win32.hpp"

namespace tutti {
namespace {

bool is_connected(DWORD stream) {
  return ::GetFileType(::GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

// A window's program has no console, but may write to the one that started it.
bool connect_streams() {
  const bool has_output = is_connected(STD_OUTPUT_HANDLE);
  const bool has_errors = is_connected(STD_ERROR_HANDLE);
  const bool has_console = !(has_output && has_errors) && ::AttachConsole(ATTACH_PARENT_PROCESS);
  const char* device = has_console ? "CONOUT$" : "NUL";
  if (!has_output) std::ignore = std::freopen(device, "w", stdout);
  if (!has_errors) std::ignore = std::freopen(device, "w", stderr);
  // Pipes and files then get the same bytes as on any other system.
  for (std::FILE* stream : {stdout, stderr}) {
    if (!::_isatty(::_fileno(stream))) ::_setmode(::_fileno(stream), _O_BINARY);
  }
  std::setvbuf(stderr, nullptr, _IONBF, 0);
  return has_errors || has_console;
}

}  // namespace

bool has_no_standard_error() {
  static const bool is_seen = connect_streams();
  return !is_seen;
}

std::vector<std::string> start_process(int argc, const char* const* argv) {
  std::ignore = has_no_standard_error();
  ::timeBeginPeriod(1);        // Timers would otherwise wake every 16 ms.
  return {argv, argv + argc};  // The program's manifest has made them UTF-8.
}

void survive_broken_pipes() {}

HushedErrors::HushedErrors() : usual_(::_dup(::_fileno(stderr))) {
  const os::Descriptor nowhere{::_open("NUL", _O_WRONLY)};
  if (usual_ >= 0 && nowhere.is_open()) ::_dup2(nowhere.number(), ::_fileno(stderr));
}

HushedErrors::~HushedErrors() {
  if (usual_ < 0) return;
  ::_dup2(usual_, ::_fileno(stderr));
  ::_close(usual_);
}

}  // namespace tutti
