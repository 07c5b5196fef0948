#pragma once

#include <string>

#include "cli/dcm/document.h"

// The documents of EXECUTE DCM PROJECT for people to read. Each text ends in a line feed, and is
// safe to print on a terminal.
namespace firn::cli {

enum class Markup { kPlain, kMarkdown };

// Also of a deploy or purge.
std::string PlanReport(Node document, Markup markup);
std::string RefreshReport(Node document, Markup markup);
std::string TestReport(Node document, Markup markup);

}  // namespace firn::cli
