#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "engine/engine.h"

// For looking at the local engine's files after a crash.
namespace firn::engine {

// The files that may hold commits which `file` lacks. None need exist.
std::vector<std::filesystem::path> LogsOf(const std::filesystem::path& file);

// Shows what OpenLocalEngine would recover, and changes no file.
std::unique_ptr<Engine> InspectLocalEngine(const LocalOptions& options);

}  // namespace firn::engine
