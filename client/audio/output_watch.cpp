#include "client/audio/output_watch.hpp"

#include <condition_variable>
#include <mutex>
#include <string>

#include <AL/alc.h>
#include <AL/alext.h>

namespace tutti {
namespace {

// Asking for the list makes OpenAL look again, and the default comes first in it.
std::string default_output() {
  const char* names = alcGetString(nullptr, ALC_ALL_DEVICES_SPECIFIER);
  return names != nullptr ? names : "";
}

}  // namespace

bool is_open_device_lost() {
  ALCcontext* context = alcGetCurrentContext();
  ALCint is_connected = ALC_TRUE;
  if (context != nullptr)
    alcGetIntegerv(alcGetContextsDevice(context), ALC_CONNECTED, 1, &is_connected);
  return is_connected == ALC_FALSE;
}

OutputWatch::OutputWatch()
    : thread_([this](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock{mutex};
        std::condition_variable_any never;
        for (std::string known = default_output();
             !never.wait_for(lock, stop, kInterval, [&] { return stop.stop_requested(); });) {
          const std::string present = default_output();
          if (std::exchange(known, present) != present) has_changed_ = true;
          has_looked_ = true;
        }
      }) {}

bool OutputWatch::take_change() {
  return has_looked_.exchange(false) && (has_changed_.exchange(false) || is_open_device_lost());
}

}  // namespace tutti
