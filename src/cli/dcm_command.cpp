#include <memory>

#include "cli/commands.h"
#include "cli/dcm/actions.h"
#include "cli/output/reply_writer.h"

namespace firn::cli {
namespace {

// One subcommand, whose methods each add some flags.
class DcmCommand {
 public:
  DcmCommand(Command& parent, const std::string& name, const std::string& help,
             int (*action)(const DcmFlags&))
      : command_(parent.AddSubcommand(name, help)) {
    command_.OnRun([action, flags = flags_] {
      try {
        return action(*flags);
      } catch (const Error& error) {
        // A job that keeps the JSON in a file still shows why it failed.
        if (flags->format == "json") ReplyWriter("json").Write(error);
        ReplyWriter("table").Write(error);
        return 1;
      }
    });
  }

  DcmCommand& Option(const Command::Spelling& spelling,
                     std::optional<std::string> DcmFlags::*value) {
    command_.AddOption(spelling, *flags_.*value);
    return *this;
  }

  DcmCommand& Switch(const std::string& names, const std::string& help, bool DcmFlags::*value) {
    command_.AddSwitch(names, help, *flags_.*value);
    return *this;
  }

  DcmCommand& Store() {
    command_.AddChoice({"--format", "table|json|markdown", "How to print (default: table)"},
                       {"table", "json", "markdown"}, flags_->format);
    AddClientFlags(command_, flags_->client);
    return *this;
  }

  DcmCommand& Project() {
    return Option({"project", "NAME", "The project object (default: the target's project_name)"},
                  &DcmFlags::project)
        .Option({"--from", "DIR|URL", "The project's folder (default: .), or git URL[#REF[:PATH]]"},
                &DcmFlags::from)
        .Option({"--target", "NAME", "A target of the manifest (default: its default_target)"},
                &DcmFlags::target)
        .Store();
  }

  DcmCommand& Variables() {
    command_.AddRepeatable({"-D,--variable", "NAME=VALUE", "Set a template variable"},
                           flags_->variables);
    return *this;
  }

  DcmCommand& Definitions() {
    return Variables().Option(
        {"--deployment", "NAME", "Use an earlier deployment: DEPLOYMENT$n, an alias or LAST"},
        &DcmFlags::deployment);
  }

  DcmCommand& Saving() {
    return Switch("--save-output", "Write the result and rendered files to out/",
                  &DcmFlags::save_output);
  }

  DcmCommand& Alias() {
    return Option({"--alias", "TEXT", "A name for this deployment"}, &DcmFlags::alias);
  }

  DcmCommand& Limit() { return Option({"--limit", "N", "At most N rows"}, &DcmFlags::limit); }

  DcmCommand& IfExists() {
    return Switch("--if-exists", "Succeed if it is missing", &DcmFlags::if_needed);
  }

 private:
  std::shared_ptr<DcmFlags> flags_ = std::make_shared<DcmFlags>();
  Command command_;
};

void AddDeployingCommands(Command& parent) {
  DcmCommand(parent, "init", "Write a starter project", dcm::Init)
      .Option({"folder,--from", "DIR", "Where to write it (default: .)"}, &DcmFlags::from);
  DcmCommand(parent, "plan", "Show what a deploy would change", dcm::Plan)
      .Definitions()
      .Switch("--detailed-exitcode", "Exit 2 if there are changes", &DcmFlags::detailed_exit_code)
      .Switch("--delta", "Plan in full, as always; for scripts that pass it", &DcmFlags::delta)
      .Saving()
      .Project();
  DcmCommand(parent, "deploy", "Apply the definitions in one transaction", dcm::Deploy)
      .Definitions()
      .Alias()
      .Switch("--allow-data-loss", "Drop data or thaw frozen rows without asking",
              &DcmFlags::allow_data_loss)
      .Saving()
      .Project();
  DcmCommand(parent, "preview", "Show an object's rows under the definitions", dcm::Preview)
      .Option({"--object", "NAME", "A table, view or dynamic table"}, &DcmFlags::object)
      .Limit()
      .Variables()
      .Project();
  DcmCommand(parent, "refresh", "Refresh the project's dynamic tables", dcm::Refresh)
      .Saving()
      .Project();
  DcmCommand(parent, "test", "Check the expectations; exit 1 if one is violated", dcm::Test)
      .Saving()
      .Project();
  DcmCommand(parent, "purge", "Drop all that the project manages", dcm::Purge)
      .Alias()
      .Switch("--force,--allow-data-loss", "Do not ask", &DcmFlags::allow_data_loss)
      .Saving()
      .Project();
}

void AddKeepingCommands(Command& parent) {
  DcmCommand(parent, "create", "Create the project object", dcm::Create)
      .Switch("--if-not-exists", "Succeed if it exists", &DcmFlags::if_needed)
      .Project();
  DcmCommand(parent, "describe", "Show the project object", dcm::Describe).Project();
  DcmCommand(parent, "drop", "Drop the project object, and keep what it manages", dcm::Drop)
      .IfExists()
      .Project();
  DcmCommand(parent, "list", "List the project objects", dcm::List)
      .Option({"--like", "PATTERN", "Only those with such a name"}, &DcmFlags::like)
      .Limit()
      .Store();
  DcmCommand(parent, "list-deployments", "List the deployments, newest first", dcm::ListDeployments)
      .Limit()
      .Project();
  DcmCommand(parent, "drop-deployment", "Take a deployment out of the history", dcm::DropDeployment)
      .Option({"--deployment", "NAME", "DEPLOYMENT$n or an alias"}, &DcmFlags::deployment)
      .IfExists()
      .Project();
}

}  // namespace

void AddDcmCommand(Command& root) {
  Command parent = root.AddSubcommand("dcm", "Plan, deploy and test a project of definitions");
  AddDeployingCommands(parent);
  AddKeepingCommands(parent);
  parent.RequireSubcommand();
}

}  // namespace firn::cli
