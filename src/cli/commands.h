#pragma once

#include "cli/command_line.h"

// Each subcommand has a file of its own, named after it.
namespace firn::cli {

void AddSqlCommand(Command& root);
void AddLoadCommand(Command& root);
void AddDcmCommand(Command& root);
void AddServeCommand(Command& root);
void AddStatusCommand(Command& root);
void AddGraphCommand(Command& root);
void AddCompactCommand(Command& root);
void AddVerifyCommand(Command& root);
void AddDemoCommand(Command& root);
// These three share keeping_commands.cpp.
void AddBackupCommand(Command& root);
void AddRestoreCommand(Command& root);
void AddExportCommand(Command& root);

}  // namespace firn::cli
