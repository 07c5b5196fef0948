#pragma once

#include <string_view>

#include "base/error.h"

namespace firn::engine {

constexpr std::string_view kWithheld = "the details are withheld, as a secure object is read";

// An error of a function, with its code but without any value that its cause might quote. An engine
// does not say which expression failed, so this holds for all of a plan that reads a secure object.
Error WithoutValues(const Error& error);

}  // namespace firn::engine
