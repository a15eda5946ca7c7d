
#include "client/export/video_encoder.hpp"

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/system/child_process.hpp"
#include "shared/system/new_files.hpp"

namespace tutti {
namespace {

std::vector<std::string> ffmpeg_command(const VideoJob& job, const std::filesystem::path& file) {
  std::vector<std::string> words{"ffmpeg", "-y", "-nostdin", "-loglevel", "error"};
  const auto add = [&](std::initializer_list<std::string> more) {
    words.insert(words.end(), more);
  };
  add({"-f", "rawvideo", "-pix_fmt", "rgba", "-framerate", std::to_string(job.frames_a_second)});
  add({"-video_size", fmt::format("{}x{}", job.size.width, job.size.height), "-i", "pipe:0"});
  if (job.sample_rate != 0) {
    add({"-f", "s16le", "-ac", "2", "-ar", std::to_string(job.sample_rate)});
    add({"-i", fmt::format("file:{}", kChildFile)});
  }
  // Every player takes this pixel format, which needs even sides.
  add({"-vf", "scale=out_color_matrix=bt709,pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p"});
  add({"-colorspace", "bt709"});
  // The prefix keeps a name from being read as an option or an address.
  add({"file:" + file.string()});
  return words;
}

Status run_ffmpeg(const VideoJob& job, const std::filesystem::path& file) {
  constexpr std::size_t kMaxReasonBytes = 300;
  const Result<ChildOutcome> run =
      run_child({.command = ffmpeg_command(job, file),
                 .file = job.sample_rate != 0 ? job.next_sound : nullptr,
                 .input = job.next_picture});
  if (!run && run.error().kind == ErrorKind::unreadable) {
    return Error{"a video needs the program ffmpeg, which is not installed"};
  }
  if (!run) return run.error();
  if (run->succeeded) return Ok{};
  const std::string reason =
      printable(run->errors.substr(0, run->errors.find('\n')), kMaxReasonBytes);
  return Error{"ffmpeg failed: " + (reason.empty() ? "it gave no reason" : reason)};
}

}  // namespace

Status encode_video(const VideoJob& job) {
  return write_file_by(job.file,
                       [&](const std::filesystem::path& draft) { return run_ffmpeg(job, draft); });
}

}  // namespace tutti
