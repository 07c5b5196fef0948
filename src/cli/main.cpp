#include "cli/commands.h"

int main(int argc, char** argv) {
  using namespace firn::cli;
  return RunCommandLine(argc, argv, [](Command& root) {
    AddSqlCommand(root);
    AddLoadCommand(root);
    AddDcmCommand(root);
    AddServeCommand(root);
    AddStatusCommand(root);
    AddGraphCommand(root);
    AddVerifyCommand(root);
    AddCompactCommand(root);
    AddBackupCommand(root);
    AddRestoreCommand(root);
    AddExportCommand(root);
    AddDemoCommand(root);
  });
}
