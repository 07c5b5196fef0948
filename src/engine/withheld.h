#pragma once

#include "base/error.h"

namespace firn::engine {

// The error with its code, but without any value of a row that its cause might quote. An engine
// does not say which expression failed, so this holds for all of a plan that reads a secure object.
Error WithoutValues(const Error& error);

}  // namespace firn::engine
