#include "shared/system/descriptor_limit.hpp"

#include <sys/resource.h>
#include <unistd.h>

namespace tutti {

std::size_t raise_descriptor_limit() {
  if (rlimit limit{}; ::getrlimit(RLIMIT_NOFILE, &limit) == 0) {
    limit.rlim_cur = limit.rlim_max;
    ::setrlimit(RLIMIT_NOFILE, &limit);
  }
  return static_cast<std::size_t>(::sysconf(_SC_OPEN_MAX));
}

}  // namespace tutti
