#include "base/large_stack.h"

#include <pthread.h>

#include <exception>
#include <memory>
#include <system_error>

namespace firn {
namespace {

// Only the pages that are touched take memory.
constexpr size_t kStackBytes = size_t{256} << 20;

struct Job {
  const std::function<void()>& work;
  std::exception_ptr failure;
};

void* RunJob(void* argument) {
  Job& job = *static_cast<Job*>(argument);
  try {
    job.work();
  } catch (...) {
    job.failure = std::current_exception();
  }
  return nullptr;
}

void* RunAndForget(void* argument) {
  const std::unique_ptr<std::function<void()>> work(static_cast<std::function<void()>*>(argument));
  (*work)();
  return nullptr;
}

pthread_t StartThread(void* (*run)(void*), void* argument) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_t thread{};
  const int status = pthread_create(&thread, &attributes, run, argument);
  pthread_attr_destroy(&attributes);
  if (status != 0)
    throw std::system_error(status, std::generic_category(), "cannot start a thread");
  return thread;
}

}  // namespace

void RunOnLargeStack(const std::function<void()>& work) {
  Job job{work};
  pthread_join(StartThread(RunJob, &job), nullptr);
  if (job.failure) std::rethrow_exception(job.failure);
}

void StartOnLargeStack(std::function<void()> work) {
  auto owned = std::make_unique<std::function<void()>>(std::move(work));
  pthread_detach(StartThread(RunAndForget, owned.get()));
  static_cast<void>(owned.release());
}

}  // namespace firn
