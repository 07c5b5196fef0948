#include "project/source/files.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "load/io/text_encoding.h"

namespace firn::project {
namespace {

// Hidden files are what editors and archivers leave behind, such as "._raw.sql".
bool IsSqlFileUnder(std::string_view folder, std::string_view path) {
  constexpr std::string_view kExtension = ".sql";
  return path.starts_with(folder) && path.find("/.") == std::string_view::npos &&
         EqualsIgnoringCase(path.substr(path.size() - kExtension.size()), kExtension);
}

std::string WithLineFeeds(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  for (size_t i = 0; i < text.size(); ++i) {
    result += text[i] == '\r' ? '\n' : text[i];
    if (text.substr(i).starts_with("\r\n")) ++i;
  }
  return result;
}

}  // namespace

bool IsDefinitionFile(std::string_view path) {
  return IsSqlFileUnder("sources/definitions/", path);
}

bool IsMacroFile(std::string_view path) { return IsSqlFileUnder("sources/macros/", path); }

bool IsProjectFile(std::string_view path) {
  return path == kManifestPath || IsDefinitionFile(path) || IsMacroFile(path);
}

std::string DecodeProjectFile(std::string_view path, std::string_view bytes) {
  std::string decoded;
  if (const auto encoding = load::DetectWideEncoding(bytes)) {
    load::TextDecoder decoder(*encoding);
    decoded = decoder.Feed(bytes);
    decoded += decoder.Finish();
    bytes = decoded;
  }
  if (bytes.starts_with(load::kUtf8Mark)) bytes.remove_prefix(load::kUtf8Mark.size());
  std::string text = WithLineFeeds(bytes);
  const size_t fault = std::min(load::FindInvalidUtf8(text), text.find('\0'));
  if (fault == std::string::npos) return text;
  const auto breaks = std::ranges::count(std::string_view(text).substr(0, fault), '\n');
  throw FileError(path, static_cast<int>(breaks) + 1,
                  "the text is not valid UTF-8; save the file as UTF-8");
}

Error FileError(std::string_view path, int line, std::string_view cause, ErrorCode code) {
  return {code, line > 0 ? fmt::format("{}:{}: {}", path, line, cause)
                         : fmt::format("{}: {}", path, cause)};
}

}  // namespace firn::project
