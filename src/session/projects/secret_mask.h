#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "project/source/files.h"
#include "sql/ast/project.h"

namespace firn::session {

// Whether the manifest lists env_secrets, which anything rendered from these files may then hold.
bool DeclaresSecrets(const project::Files& files);

// Puts *** in place of the values of a manifest's env_secrets, in what a statement answers.
class SecretMask {
 public:
  SecretMask() = default;
  SecretMask(const project::Files& files, const sql::ProjectFiles& settings);

  std::string InText(std::string text) const;
  std::string InDocument(std::string_view document) const;
  Error InError(const Error& error) const;

 private:
  std::string InJson(std::string_view value, bool is_free_text) const;
  std::string InObject(std::string_view object, bool is_free_text) const;

  std::vector<std::string> spellings_;  // the longest first
};

}  // namespace firn::session
