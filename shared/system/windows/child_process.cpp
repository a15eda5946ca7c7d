#include "shared/system/child_process.hpp"

#include <fmt/format.h>

#include "shared/system/detail/draft_file.hpp"
#include "shared/system/windows/win32.hpp"

namespace tutti {
namespace {

// As the C runtime splits a command line: backslashes count double only before a quote.
std::string quoted_argument(const std::string& word) {
  std::string quoted = "\"";
  std::size_t backslashes = 0;
  for (const char letter : word) {
    if (letter == '"') quoted.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    quoted += letter;
  }
  return quoted.append(backslashes, '\\') + '"';
}

std::wstring command_line_of(const std::vector<std::string>& command,
                             const std::filesystem::path& file) {
  std::string line;
  for (std::string word : command) {
    if (word.ends_with(kChildFile))
      word.replace(word.size() - kChildFile.size(), kChildFile.size(), file.string());
    line += (line.empty() ? "" : " ") + quoted_argument(word);
  }
  return os::utf16_of(line);
}

// It is never put in place, and so is removed again.
Result<os::DraftFile> scratch_file() {
  std::error_code ignored;
  return os::DraftFile::start(std::filesystem::temp_directory_path(ignored) / "tutti",
                              Readers::owner_only, {"tutti-", ".tmp"});
}

os::Handle for_child_to_write(const os::DraftFile& file) {
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  return os::open_file(file.path(), GENERIC_WRITE, OPEN_EXISTING, &inherited);
}

std::string content_of(const os::DraftFile& file) {
  constexpr std::size_t kMostBytes = std::size_t{256} << 20;
  const Result<Bytes> content = read_file(file.path(), kMostBytes);
  return content ? std::string{text_of(*content)} : "";
}

bool pour(const ByteSource& source, const std::function<bool(ByteView)>& write) {
  if (!source) return true;
  for (ByteView piece = source(); !piece.empty(); piece = source()) {
    if (!write(piece)) return false;
  }
  return true;
}

// It gets these three handles and no others, and starts suspended. Null on failure.
std::optional<PROCESS_INFORMATION> spawn(std::wstring line, std::array<HANDLE, 3> streams) {
  // Otherwise a program in the working folder would be taken for one on the PATH.
  ::SetEnvironmentVariableW(L"NoDefaultCurrentDirectoryInExePath", L"1");
  SIZE_T size = 0;
  ::InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::max_align_t> storage(size / sizeof(std::max_align_t) + 1);
  STARTUPINFOEXW start{{.cb = sizeof start,
                        .dwFlags = STARTF_USESTDHANDLES,
                        .hStdInput = streams[0],
                        .hStdOutput = streams[1],
                        .hStdError = streams[2]},
                       reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data())};
  PROCESS_INFORMATION child{};
  if (!::InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size)) return std::nullopt;
  const Owned<_PROC_THREAD_ATTRIBUTE_LIST, DeleteProcThreadAttributeList> list{
      start.lpAttributeList};
  const bool has_started =
      ::UpdateProcThreadAttribute(list.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                  static_cast<void*>(streams.data()), sizeof streams, nullptr,
                                  nullptr) &&
      ::CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE,
                       EXTENDED_STARTUPINFO_PRESENT | CREATE_NO_WINDOW | CREATE_SUSPENDED, nullptr,
                       nullptr, &start.StartupInfo, &child);
  return has_started ? std::optional{child} : std::nullopt;
}

// The child ends with the job's handle, and so even if we are killed.
os::Handle confine(HANDLE child, const std::optional<ChildBounds>& bounds) {
  os::Handle job{::CreateJobObjectW(nullptr, nullptr)};
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  if (bounds) {
    limits.BasicLimitInformation.LimitFlags |= JOB_OBJECT_LIMIT_PROCESS_MEMORY;
    limits.ProcessMemoryLimit = bounds->memory_bytes;
    ::SetPriorityClass(child, BELOW_NORMAL_PRIORITY_CLASS);
  }
  ::SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  ::AssignProcessToJobObject(job.get(), child);
  return job;
}

ChildOutcome await_child(HANDLE child, const std::optional<ChildBounds>& bounds) {
  const auto started = std::chrono::steady_clock::now();
  ChildOutcome outcome;
  while (::WaitForSingleObject(child, 10) == WAIT_TIMEOUT) {
    outcome.was_cut_short = bounds && (bounds->stop.stop_requested() ||
                                       std::chrono::steady_clock::now() - started >= bounds->time);
    if (outcome.was_cut_short) ::TerminateProcess(child, 1);
  }
  DWORD status = 1;
  outcome.succeeded = ::GetExitCodeProcess(child, &status) && status == 0;
  return outcome;
}

}  // namespace

// A word that ends with this gets the path of a temporary file in its place.
const std::string_view kChildFile = "<file>";

Result<ChildOutcome> run_child(ChildPlan plan) {
  const auto failure = [&] {
    const std::error_condition cause = os::last_fault().default_error_condition();
    return Error{
        fmt::format("cannot run {}: {}", plan.command[0], cause.message()),
        cause == std::errc::no_such_file_or_directory ? ErrorKind::unreadable : ErrorKind::refused};
  };
  const std::array files{scratch_file(), scratch_file(), scratch_file()};
  for (const Result<os::DraftFile>& made : files) {
    if (!made) return Error{made.error().message};
  }
  const auto& [file, output, errors] = files;
  HANDLE reading = nullptr;
  HANDLE writing = nullptr;
  if (!pour(plan.file, [&](ByteView piece) { return static_cast<bool>(files[0]->write(piece)); }) ||
      !::CreatePipe(&reading, &writing, nullptr, 1 << 20))
    return failure();
  std::optional input{os::descriptor_of(os::Handle{writing})};
  std::array streams{os::Handle{reading}, for_child_to_write(*output), for_child_to_write(*errors)};
  ::SetHandleInformation(reading, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  const std::optional<PROCESS_INFORMATION> child = spawn(
      command_line_of(plan.command, file->path()), {reading, streams[1].get(), streams[2].get()});
  if (!child) return failure();
  streams = {};
  const os::Handle process{child->hProcess};
  const os::Handle job = confine(process.get(), plan.bounds);
  ::ResumeThread(os::Handle{child->hThread}.get());

  const bool took_all =
      pour(plan.input, [&](ByteView piece) { return os::write_all(*input, piece); });
  input.reset();
  ChildOutcome outcome = await_child(process.get(), plan.bounds);
  outcome.succeeded = outcome.succeeded && took_all;
  outcome.output = content_of(*output);
  outcome.errors = content_of(*errors);
  return outcome;
}

}  // namespace tutti
