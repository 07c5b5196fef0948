#include "cli/dcm/project_client.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "base/text.h"
#include "cli/output/streams.h"
#include "project/source/files_json.h"
#include "sql/parse.h"
#include "sql/printer.h"

namespace firn::cli {
namespace {

// Anything else is text as it stands, so that 2025-01-31 is no subtraction.
bool IsSqlValue(std::string_view value) {
  if (value.find_first_of("'[{") == 0) return true;
  if (EqualsIgnoringCase(value, "true") || EqualsIgnoringCase(value, "false")) return true;
  double number = 0;
  return value.find_first_of("-0123456789") == 0 &&
         std::from_chars(value.begin(), value.end(), number).ptr == value.end() &&
         value.find_first_of("nN") == std::string_view::npos;
}

// NAME=VALUE as NAME => VALUE.
std::string VariableClause(const std::string& assignment) {
  const size_t equals = assignment.find('=');
  if (equals == 0 || equals == std::string::npos) {
    throw Error(ErrorCode::kInvalidValue, fmt::format("-D {}: expected NAME=VALUE", assignment));
  }
  const std::string value = assignment.substr(equals + 1);
  try {
    return fmt::format(
        "{} => {}", Quoted(assignment.substr(0, equals), '"'),
        IsSqlValue(value) ? sql::Print(*sql::ParseExpression(value)) : sql::PrintString(value));
  } catch (const Error& error) {
    throw Error(error.code(), fmt::format("-D {}: {}", assignment, error.cause()));
  }
}

project::Files EnvironmentFor(const project::Manifest& manifest) {
  project::Files values;
  for (const auto* names : {&manifest.env_vars, &manifest.env_secrets}) {
    for (const std::string& name : *names) {
      if (const char* value = std::getenv(name.c_str())) values[name] = value;
    }
  }
  return values;
}

std::optional<std::string> OwnerOfProject(const std::string& name, Client& client) {
  try {
    const session::Result result = client.Execute("DESCRIBE DCM PROJECT " + name);
    const auto owner = std::ranges::find(result.columns, "owner", &session::ResultColumn::name);
    return result.rows.at(0).at(owner - result.columns.begin()).text();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kNotFound) throw;
    return std::nullopt;
  }
}

}  // namespace

BoundStatement& BoundStatement::Bind(std::string_view words, std::string value) {
  values.push_back(std::move(value));
  text += fmt::format(" {} :{}", words, values.size());
  return *this;
}

ProjectClient::ProjectClient(const DcmFlags& flags, Needs needs) : flags_(flags) {
  if (needs == Needs::kDefinitions && flags.deployment && !flags.variables.empty()) {
    throw Error(ErrorCode::kInvalidValue, "a deployment is already rendered, so it takes no -D");
  }
  const bool needs_files = needs == Needs::kDefinitions && !flags.deployment;
  if (needs_files || !flags.project || flags.from || flags.target) {
    source_ = project::ReadSource(flags.from.value_or("."));
    manifest_ = project::ReadManifest(source_.files);
    if (!flags.project || flags.target || !manifest_.default_target.empty())
      target_ = project::ChooseTarget(manifest_, flags.target);
  }
  name_ = CheckedName(flags.project.value_or(target_.project_name));
  client_ = OpenClient(flags.client);
  ChooseRole();
}

void ProjectClient::ChooseRole() const {
  const std::string wanted =
      target_.project_owner.empty() ? "" : sql::ParseName(target_.project_owner).back();
  if (const std::optional<std::string> owner = OwnerOfProject(name_, *client_)) {
    if (!wanted.empty() && wanted != *owner) {
      WriteDiagnostic(fmt::format("Warning: the manifest's project_owner is {}, but {} owns {}.",
                                  wanted, *owner, name_));
    }
    client_->ActAs(*owner);
  } else if (wanted.empty() ? !target_.name.empty() : !client_->ActAs(wanted)) {
    WriteDiagnostic(fmt::format(
        "Warning: {}, so the user's default role is used.",
        wanted.empty()
            ? "the manifest names no project_owner"
            : fmt::format("the manifest's project_owner {} is not a usable role", wanted)));
  }
}

BoundStatement ProjectClient::Action(std::string_view words) const {
  return {fmt::format("EXECUTE DCM PROJECT {} {}", name_, words)};
}

void ProjectClient::AddDefinitions(BoundStatement& statement) const {
  if (flags_.deployment) {
    const std::string word = AsciiUpper(*flags_.deployment);
    if (word == "LAST" || word == "LATEST") {
      statement.text += " FROM DEPLOYMENT LAST";
    } else {
      statement.Bind("FROM DEPLOYMENT", *flags_.deployment);
    }
    return;
  }
  const std::string& configuration = target_.templating_config;
  if (!configuration.empty() || !flags_.variables.empty()) statement.text += " USING";
  if (!configuration.empty()) statement.Bind("CONFIGURATION", configuration);
  std::vector<std::string> clauses;
  for (const std::string& variable : flags_.variables) clauses.push_back(VariableClause(variable));
  if (!clauses.empty()) statement.text += " (" + JoinText(clauses, ", ") + ")";
  if (const project::Files environment = EnvironmentFor(manifest_); !environment.empty())
    statement.Bind("ENVIRONMENT (", project::FilesToJson(environment)).text += ")";
  statement.Bind("FROM FILES", project::FilesToJson(source_.files));
}

void ProjectClient::AddOrigin(BoundStatement& statement) const {
  if (flags_.deployment) return;
  statement.Bind("SOURCE_PATH =", source_.location);
  if (!source_.commit.empty())
    statement.Bind("GIT_COMMIT =", source_.commit + (source_.dirty ? "-dirty" : ""));
}

session::Result ProjectClient::Run(const BoundStatement& statement) const {
  return client_->Execute(statement.text, statement.values);
}

std::string ProjectClient::Document(const BoundStatement& statement) const {
  return Run(statement).rows.at(0).at(0).text();
}

std::string CheckedName(const std::string& text) {
  return sql::PrintQualifiedName(sql::ParseName(text));
}

}  // namespace firn::cli
