#include "tests/support/virtual_display.hpp"

#include <thread>

#include <fmt/format.h>

#include "shared/system/files.hpp"

namespace tutti {
namespace {

// Words of the header of an XWD file, which is how Xvfb shares its screen.
enum class XwdField { header_size = 0, width = 4, height = 5, bytes_per_line = 12, colors = 19 };
constexpr int kXwdColorBytes = 12;

int xwd_field(const Bytes& file, XwdField field) {
  int value = 0;
  for (int byte = 0; byte < 4; ++byte) {
    value = value << 8 | file.at(static_cast<int>(field) * 4 + byte);
  }
  return value;
}

// The number is all that the server writes on standard output; warnings go to standard error.
std::string await_display_number(Process& server) {
  constexpr int kMaxPolls = 12'000;
  for (int poll = 0; poll < kMaxPolls && server.is_running(); ++poll) {
    const std::string out = server.out();
    if (out.ends_with('\n')) return out.substr(0, out.size() - 1);
    std::this_thread::sleep_for(std::chrono::milliseconds{5});
  }
  throw std::runtime_error("Xvfb did not start:\n" + server.err());
}

}  // namespace

VirtualDisplay::VirtualDisplay(int width, int height)
    : server_({"Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-fbdir",
               frame_buffer_.path().string(), "-screen", "0",
               fmt::format("{}x{}x24", width, height)}),
      name_(":" + await_display_number(server_)) {}

std::string VirtualDisplay::xdotool(const std::vector<std::string>& arguments) const {
  std::vector<std::string> command{"xdotool"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  const Finished run = Process{command, environment()}.await_exit();
  if (run.status != 0) throw std::runtime_error("xdotool failed:\n" + run.err);
  return run.out;
}

void VirtualDisplay::focus_window(const std::string& title_pattern) const {
  xdotool({"search", "--sync", "--onlyvisible", "--name", title_pattern, "windowfocus", "--sync"});
}

Screenshot VirtualDisplay::screenshot() const {
  const Bytes file = *read_file(frame_buffer_.path() / "Xvfb_screen0", std::size_t{256} << 20);
  Screenshot shot{xwd_field(file, XwdField::width), xwd_field(file, XwdField::height)};
  const int first =
      xwd_field(file, XwdField::header_size) + xwd_field(file, XwdField::colors) * kXwdColorBytes;
  const int stride = xwd_field(file, XwdField::bytes_per_line);
  for (int y = 0; y < shot.height; ++y) {
    for (int x = 0; x < shot.width; ++x) {
      const int blue = first + y * stride + x * 4;
      shot.pixels.push_back({file.at(blue + 2), file.at(blue + 1), file.at(blue)});
    }
  }
  return shot;
}

void VirtualDisplay::await_picture(const std::function<bool(const Screenshot&)>& is_wanted) const {
  for (int poll = 0; !is_wanted(screenshot()); ++poll) {
    if (poll == 600) throw std::runtime_error("the window never showed what was expected");
    std::this_thread::sleep_for(std::chrono::milliseconds{50});
  }
}

}  // namespace tutti
