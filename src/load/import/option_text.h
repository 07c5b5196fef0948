#pragma once

#include <map>
#include <string>

#include "load/import/request.h"

namespace firn::load {

// Sets options that are given as `firn load` spells them, without the dashes: "date-order" to
// "dmy". Throws for an unknown name or a bad value.
void SetImportOptions(const std::map<std::string, std::string>& texts, ImportOptions& options);

}  // namespace firn::load
