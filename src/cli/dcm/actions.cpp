#include "cli/dcm/actions.h"

#include <fmt/core.h>
#include <unistd.h>

#include <iostream>

#include "cli/dcm/project_client.h"
#include "cli/dcm/project_folder.h"
#include "cli/dcm/reports.h"
#include "cli/output/display_text.h"
#include "cli/output/formats.h"
#include "cli/output/reply_writer.h"
#include "cli/output/streams.h"

namespace firn::cli::dcm {
namespace {

using Needs = ProjectClient::Needs;

constexpr int kHasChanges = 2;

// Prints a command's document and, if asked to, saves it.
class DocumentWriter {
 public:
  DocumentWriter(const DcmFlags& flags, std::string command, std::string (*report)(Node, Markup))
      : flags_(flags), command_(std::move(command)), report_(report) {
    if (!flags.save_output) return;
    const std::string from = flags.from.value_or(".");
    const bool is_folder = !project::IsGitLocation(from);
    const std::filesystem::path parent = is_folder ? from : ".";
    output_.emplace(parent, is_folder && std::filesystem::exists(parent / project::kManifestPath));
  }

  void Write(const std::string& document) const {
    json::Members members = json::MembersOf(document);
    std::erase_if(members, [](const json::Member& member) { return member.key == "rendered"; });
    const std::string result = json::MakeObject(std::move(members)) + "\n";
    const Markup markup = flags_.format == "markdown" ? Markup::kMarkdown : Markup::kPlain;
    WriteOutput(flags_.format == "json" ? result : report_(Node(document), markup));
    if (output_) output_->Save(command_, result, Node(document)["rendered"]);
  }

 private:
  const DcmFlags& flags_;
  std::string command_;
  std::string (*report_)(Node, Markup);
  std::optional<OutputFolder> output_;
};

int WriteRows(const session::Result& result, const DcmFlags& flags, const Client& client) {
  if (flags.format == "markdown") {
    WriteOutput(FormatMarkdown(result, client.time_zone()));
  } else {
    ReplyWriter(flags.format).Write(result, client.time_zone());
  }
  return 0;
}

// Runs a statement with the project's name between those words.
int RunOnProject(const DcmFlags& flags, std::string_view before, std::string_view after = "") {
  const ProjectClient project(flags, Needs::kName);
  return WriteRows(project.Run({fmt::format("{} {} {}", before, project.name(), after)}), flags,
                   project.client());
}

bool CanAsk() { return isatty(STDIN_FILENO) != 0; }

void RequireAnswer(const std::string& question, const std::string& answer) {
  WriteDiagnostic(fmt::format("{} Type {} to go on.", question, answer));
  std::string line;
  if (std::getline(std::cin, line) && line == answer) return;
  throw Error(ErrorCode::kCancelled, "cancelled; nothing was changed");
}

BoundStatement PlanStatement(const ProjectClient& project) {
  BoundStatement plan = project.Action("PLAN");
  project.AddDefinitions(plan);
  return plan;
}

// Shows what would be lost, and throws unless the user agrees to it.
void ConfirmLoss(const Error& refusal, const ProjectClient& project) {
  if (!CanAsk()) {
    throw Error(refusal.code(),
                refusal.cause() + ". Nothing was changed; --allow-data-loss lets it go ahead");
  }
  WriteDiagnostic(PlanReport(Node(project.Document(PlanStatement(project))), Markup::kPlain));
  RequireAnswer("Deploy it all the same?", "yes");
}

std::string LimitClause(const DcmFlags& flags) {
  if (!flags.limit) return "";
  if (!flags.limit->empty() && flags.limit->find_first_not_of("0123456789") == std::string::npos)
    return " LIMIT " + *flags.limit;
  throw Error(ErrorCode::kInvalidValue, fmt::format("--limit: '{}' is not a number", *flags.limit));
}

const std::string& Required(const std::optional<std::string>& value, std::string_view flag) {
  if (!value) throw Error(ErrorCode::kInvalidValue, fmt::format("{} is required", flag));
  return *value;
}

}  // namespace

int Init(const DcmFlags& flags) {
  const std::string folder = flags.from.value_or(".");
  for (const std::string& path : WriteStarterProject(folder))
    WriteOutput(Printable(fmt::format("Wrote {}\n", path)));
  WriteOutput(
      Printable(fmt::format("Next: firn dcm plan{}\n", flags.from ? " --from " + folder : "")));
  return 0;
}

int Plan(const DcmFlags& flags) {
  const DocumentWriter writer(flags, "plan", PlanReport);
  const ProjectClient project(flags, Needs::kDefinitions);
  const std::string document = project.Document(PlanStatement(project));
  writer.Write(document);
  return flags.detailed_exit_code && !Node(document)["changeset"].items().empty() ? kHasChanges : 0;
}

int Deploy(const DcmFlags& flags) {
  const DocumentWriter writer(flags, "deploy", PlanReport);
  const ProjectClient project(flags, Needs::kDefinitions);
  BoundStatement deploy = project.Action("DEPLOY");
  if (flags.alias) deploy.Bind("AS", *flags.alias);
  project.AddDefinitions(deploy);
  project.AddOrigin(deploy);
  if (!flags.allow_data_loss) {
    try {
      writer.Write(project.Document({deploy.text + " ALLOW_DATA_LOSS = FALSE", deploy.values}));
      return 0;
    } catch (const Error& error) {
      if (error.code() != ErrorCode::kDataLoss) throw;
      ConfirmLoss(error, project);
    }
  }
  writer.Write(project.Document(deploy));
  return 0;
}

int Purge(const DcmFlags& flags) {
  const DocumentWriter writer(flags, "purge", PlanReport);
  const ProjectClient project(flags, Needs::kName);
  const std::string deed = fmt::format("drops all that {} manages, with its data", project.name());
  if (!flags.allow_data_loss && !CanAsk()) {
    throw Error(ErrorCode::kDataLoss,
                fmt::format("a purge {}; --force or --allow-data-loss lets it go ahead", deed));
  }
  if (!flags.allow_data_loss) RequireAnswer(fmt::format("This {}.", deed), "purge");
  BoundStatement purge = project.Action("PURGE");
  if (flags.alias) purge.Bind("AS", *flags.alias);
  writer.Write(project.Document(purge));
  return 0;
}

int Preview(const DcmFlags& flags) {
  const std::string object = CheckedName(Required(flags.object, "--object"));
  const ProjectClient project(flags, Needs::kDefinitions);
  BoundStatement preview = project.Action("PREVIEW " + object);
  project.AddDefinitions(preview);
  preview.text += LimitClause(flags);
  return WriteRows(project.Run(preview), flags, project.client());
}

int Refresh(const DcmFlags& flags) {
  const DocumentWriter writer(flags, "refresh", RefreshReport);
  const ProjectClient project(flags, Needs::kName);
  writer.Write(project.Document(project.Action("REFRESH ALL")));
  return 0;
}

int Test(const DcmFlags& flags) {
  const DocumentWriter writer(flags, "test", TestReport);
  const ProjectClient project(flags, Needs::kName);
  const std::string document = project.Document(project.Action("TEST ALL"));
  writer.Write(document);
  return Node(document)["status"].text() == "SUCCESSFUL" ? 0 : 1;
}

int Create(const DcmFlags& flags) {
  return RunOnProject(flags,
                      flags.if_needed ? "CREATE DCM PROJECT IF NOT EXISTS" : "CREATE DCM PROJECT");
}

int Describe(const DcmFlags& flags) { return RunOnProject(flags, "DESCRIBE DCM PROJECT"); }

int Drop(const DcmFlags& flags) {
  return RunOnProject(flags, flags.if_needed ? "DROP DCM PROJECT IF EXISTS" : "DROP DCM PROJECT");
}

int List(const DcmFlags& flags) {
  const std::unique_ptr<Client> client = OpenClient(flags.client);
  BoundStatement show{"SHOW DCM PROJECTS"};
  if (flags.like) show.Bind("LIKE", *flags.like);
  return WriteRows(client->Execute(show.text + " IN ACCOUNT" + LimitClause(flags), show.values),
                   flags, *client);
}

int ListDeployments(const DcmFlags& flags) {
  return RunOnProject(flags, "SHOW DEPLOYMENTS IN DCM PROJECT", LimitClause(flags));
}

int DropDeployment(const DcmFlags& flags) {
  const std::string& deployment = Required(flags.deployment, "--deployment");
  const ProjectClient project(flags, Needs::kName);
  BoundStatement drop{"ALTER DCM PROJECT " + project.name()};
  drop.Bind(flags.if_needed ? "DROP DEPLOYMENT IF EXISTS" : "DROP DEPLOYMENT", deployment);
  return WriteRows(project.Run(drop), flags, project.client());
}

}  // namespace firn::cli::dcm
