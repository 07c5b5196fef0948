#include "base/flush.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

namespace firn {

bool FlushToDisk(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool flushed = fsync(descriptor) == 0;
  const int cause = errno;
  close(descriptor);
  errno = cause;
  return flushed;
}

}  // namespace firn
