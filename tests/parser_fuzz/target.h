#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "base/error.h"

// What the targets share. Each is a program of its own, around libFuzzer or replay_main.cpp.
namespace firn::fuzz {

// Each target defines it. An exception that leaves it is a finding.
void TryInput(std::string_view input);

[[noreturn]] inline void Report(std::string_view finding) {
  fmt::print(stderr, "FINDING: {}\n", finding);
  std::abort();
}

inline void Require(bool holds, std::string_view what) {
  if (!holds) Report(fmt::format("it is not so that {}", what));
}

// Whether `work` got through. It may refuse its input, but not blame Firn.
template <typename Work>
bool Accepts(const Work& work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kInternal) Report(error.what());
    return false;
  }
}

}  // namespace firn::fuzz

// NOLINTNEXTLINE(misc-definitions-in-headers): a program has one target, and this is its entry.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  firn::fuzz::TryInput({reinterpret_cast<const char*>(data), size});
  return 0;
}
