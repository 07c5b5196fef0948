#pragma once

#include <exception>
#include <string_view>

#include "base/json/builder.h"

// The server's log: a line of JSON for each event, on standard error. Thread-safe.
namespace firn {

enum class LogLevel { kDebug, kInfo, kWarning, kError, kOff };

// Until then nothing is logged.
void StartLog(LogLevel least);
bool IsLogged(LogLevel level);

// No field may hold a secret. A reader that has stopped reading loses lines, and holds nobody up.
void Log(LogLevel level, std::string_view event, const json::ObjectBuilder& fields);

// For work that no statement waits for. Without a log it is a line of plain text.
void LogFailure(std::string_view what, const std::exception& cause);

}  // namespace firn
