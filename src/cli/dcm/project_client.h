#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/client/client.h"
#include "cli/dcm/flags.h"
#include "project/render/manifest.h"
#include "project/source/source.h"

namespace firn::cli {

// A statement with the texts that it refers to.
struct BoundStatement {
  std::string text;
  std::vector<std::string> values;

  // Appends the words and then a variable for `value`.
  BoundStatement& Bind(std::string_view words, std::string value);
};

// The project that the flags name, and a session that acts as its owner.
class ProjectClient {
 public:
  enum class Needs { kName, kDefinitions };
  ProjectClient(const DcmFlags& flags, Needs needs);

  const std::string& name() const { return name_; }  // as SQL spells it
  Client& client() const { return *client_; }

  // EXECUTE DCM PROJECT and then these words.
  BoundStatement Action(std::string_view words) const;
  // Appends the deployment or the files and variables that the flags give.
  void AddDefinitions(BoundStatement& statement) const;
  // Appends where those files are from.
  void AddOrigin(BoundStatement& statement) const;

  session::Result Run(const BoundStatement& statement) const;
  // The JSON that the statement answers with.
  std::string Document(const BoundStatement& statement) const;

 private:
  void ChooseRole() const;

  const DcmFlags& flags_;
  project::Source source_;
  project::Manifest manifest_;
  project::Target target_;
  std::string name_;
  std::unique_ptr<Client> client_;
};

// A name that a user gave, as SQL spells it. Throws if it is none.
std::string CheckedName(const std::string& text);

}  // namespace firn::cli
