#include <csignal>
#include <cstdio>

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client/app/export_encoder.hpp"
#include "shared/core/c_library.hpp"
#include "shared/core/new_files.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

using Stream = Owned<std::FILE, std::fclose>;

constexpr int kSoundDescriptor = 3;

Error last_system_error(std::string_view what) {
  return {fmt::format("{}: {}", what, std::generic_category().message(errno))};
}

std::vector<std::string> ffmpeg_command(const VideoJob& job, const std::filesystem::path& file) {
  std::vector<std::string> words{"ffmpeg", "-y", "-nostdin", "-loglevel", "error"};
  const auto add = [&](std::initializer_list<std::string> more) {
    words.insert(words.end(), more);
  };
  add({"-f", "rawvideo", "-pix_fmt", "rgba", "-framerate", std::to_string(job.frames_a_second)});
  add({"-video_size", fmt::format("{}x{}", job.size.width, job.size.height), "-i", "pipe:0"});
  if (job.sample_rate != 0) {
    add({"-f", "s16le", "-ac", "2", "-ar", std::to_string(job.sample_rate)});
    add({"-i", fmt::format("pipe:{}", kSoundDescriptor)});
  }
  // Every player takes this pixel format, which needs even sides.
  add({"-vf", "scale=out_color_matrix=bt709,pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p"});
  add({"-colorspace", "bt709"});
  // The prefix keeps a name from being read as an option or an address.
  add({"file:" + file.string()});
  return words;
}

Result<pid_t> start_ffmpeg(std::vector<std::string> command, int pictures, int sound, int log) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, pictures, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, log, STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&actions, sound, kSoundDescriptor);
  pid_t child = 0;
  errno = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (errno == ENOENT) return Error{"a video needs the program ffmpeg, which is not installed"};
  if (errno != 0) return last_system_error("ffmpeg cannot be started");
  return child;
}

bool pour(const std::function<ByteView()>& next, std::FILE* into) {
  for (ByteView piece = next(); !piece.empty(); piece = next()) {
    if (std::fwrite(piece.data(), 1, piece.size(), into) != piece.size()) return false;
  }
  return std::fflush(into) == 0;
}

std::string first_line_of(std::FILE* log) {
  std::array<char, 300> line{};
  if (std::fseek(log, 0, SEEK_SET) != 0 || std::fgets(line.data(), line.size(), log) == nullptr) {
    return "it gave no reason";
  }
  const std::string_view text{line.data()};
  return printable(text.substr(0, text.find('\n')));
}

Status run_ffmpeg(const VideoJob& job, const std::filesystem::path& file) {
  const Stream sound{std::tmpfile()};
  const Stream log{std::tmpfile()};
  if (!sound || !log || (job.sample_rate != 0 && !pour(job.next_sound, sound.get())) ||
      std::fseek(sound.get(), 0, SEEK_SET) != 0) {
    return last_system_error("a temporary file cannot be written");
  }
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return last_system_error("a pipe cannot be made");
  Stream pictures{fdopen(ends[1], "w")};
  const Result<pid_t> child =
      start_ffmpeg(ffmpeg_command(job, file), ends[0], fileno(sound.get()), fileno(log.get()));
  close(ends[0]);
  if (!child) return child.error();

  std::signal(SIGPIPE, SIG_IGN);  // If ffmpeg ends early, its own words say why.
  const bool took_all = pictures && pour(job.next_picture, pictures.get());
  pictures.reset();
  int status = -1;
  while (waitpid(*child, &status, 0) < 0 && errno == EINTR) {
  }
  if (took_all && status == 0) return Ok{};
  return Error{"ffmpeg failed: " + first_line_of(log.get())};
}

}  // namespace

Status encode_video(const VideoJob& job) {
  return write_file_by(job.file,
                       [&](const std::filesystem::path& draft) { return run_ffmpeg(job, draft); });
}

}  // namespace tutti
