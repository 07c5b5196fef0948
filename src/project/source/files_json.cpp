#include "project/source/files_json.h"

#include <fmt/core.h>

#include "base/json/builder.h"
#include "base/json/json.h"

namespace firn::project {

std::string FilesToJson(const Files& files) {
  json::ObjectBuilder object;
  for (const auto& [path, text] : files) object.Add(path, text);
  return object.Build();
}

Files FilesFromJson(std::string_view text, std::string_view origin) {
  const auto fail = [&](std::string_view why) {
    throw Error(ErrorCode::kInvalidJson,
                fmt::format("{} must be a JSON object of strings: {}", origin, why));
  };
  const json::Parsed parsed = json::Parse(text);
  if (!parsed.json || json::KindOf(*parsed.json) != json::Kind::kObject)
    fail(parsed.error.empty() ? "it is no object" : parsed.error);
  Files files;
  for (const json::Member& member : json::MembersOf(*parsed.json)) {
    if (json::KindOf(member.value) != json::Kind::kString) fail(member.key + " is no string");
    files[member.key] = json::ToText(member.value);
  }
  return files;
}

}  // namespace firn::project
