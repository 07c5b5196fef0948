#include "session/projects/secret_mask.h"

#include <algorithm>

#include "base/json/builder.h"
#include "base/json/json.h"
#include "project/render/manifest.h"
#include "project/source/files_json.h"

namespace firn::session {
namespace {

constexpr std::string_view kMasked = "***";

std::string WithEachReplaced(std::string text, std::string_view part, std::string_view with) {
  for (size_t at = 0; (at = text.find(part, at)) != std::string::npos; at += with.size())
    text.replace(at, part.size(), with);
  return text;
}

std::vector<std::string> SecretNames(const project::Files& files) {
  try {
    return project::ReadManifest(files).env_secrets;
  } catch (const Error&) {
    return {};  // nothing is rendered without a sound manifest
  }
}

// Other members are names and fixed words, which a short secret must not garble.
bool HoldsFreeText(std::string_view key) {
  return key == "value" || key == "prev_value" || key == "item_id" || key == "reason" ||
         key == "warnings" || key == "rendered";
}

}  // namespace

bool DeclaresSecrets(const project::Files& files) { return !SecretNames(files).empty(); }

SecretMask::SecretMask(const project::Files& files, const sql::ProjectFiles& settings) {
  if (!settings.environment) return;
  project::Files environment = project::FilesFromJson(*settings.environment, "ENVIRONMENT");
  for (const std::string& name : SecretNames(files)) {
    const std::string& secret = environment[name];
    if (secret.empty()) continue;
    spellings_.push_back(secret);
    spellings_.push_back(WithEachReplaced(WithEachReplaced(secret, "\\", "\\\\"), "'", "''"));
  }
  std::ranges::sort(spellings_, std::greater(), &std::string::size);
}

std::string SecretMask::InDocument(std::string_view document) const {
  return spellings_.empty() ? std::string(document) : InJson(document, false);
}

Error SecretMask::InError(const Error& error) const {
  return {error.code(), InText(error.cause()), error.position()};
}

std::string SecretMask::InText(std::string text) const {
  for (const std::string& spelling : spellings_)
    text = WithEachReplaced(std::move(text), spelling, kMasked);
  return text;
}

std::string SecretMask::InJson(std::string_view value, bool is_free_text) const {
  const json::Kind kind = json::KindOf(value);
  if (kind == json::Kind::kObject) return InObject(value, is_free_text);
  if (kind == json::Kind::kString && is_free_text)
    return json::FromText(InText(json::ToText(value)));
  if (kind != json::Kind::kArray) return std::string(value);
  std::vector<std::string> elements;
  for (const std::string_view element : json::ElementsOf(value))
    elements.push_back(InJson(element, is_free_text));
  return json::ArrayOf(elements);
}

std::string SecretMask::InObject(std::string_view object, bool is_free_text) const {
  // What a secret replaces is likely the secret before it, whose value is not known here.
  const std::optional<std::string_view> value = json::Field(object, "value");
  const bool sets_secret = value && InJson(*value, true) != *value;
  json::ObjectBuilder masked;
  for (const json::Member& member : json::MembersOf(object)) {
    masked.AddJson(member.key,
                   sets_secret && member.key == "prev_value"
                       ? json::FromText(kMasked)
                       : InJson(member.value, is_free_text || HoldsFreeText(member.key)));
  }
  return masked.Build();
}

}  // namespace firn::session
