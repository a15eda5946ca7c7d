#include "shared/system/hushed_errors.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace tutti {

HushedErrors::HushedErrors() : usual_(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0)) {
  if (usual_ < 0) return;
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (nowhere < 0) return;
  dup2(nowhere, STDERR_FILENO);
  close(nowhere);
}

HushedErrors::~HushedErrors() {
  if (usual_ < 0) return;
  dup2(usual_, STDERR_FILENO);
  close(usual_);
}

}  // namespace tutti
