#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "engine/engine.h"

// For looking at the local engine's files after a crash.
namespace firn::engine {

// The files that recovering `file` may need, with its main log first. None need exist.
std::vector<std::filesystem::path> LogsOf(const std::filesystem::path& file);

// Shows what OpenLocalEngine would recover. It changes no file, but to put back a torn block.
std::unique_ptr<Engine> InspectLocalEngine(const LocalOptions& options);

}  // namespace firn::engine
