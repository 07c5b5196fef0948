// Lets the Python tests reach the render phase alone. It answers each line of JSON with one.
// A request has "files" or "from", and perhaps "target", "configuration", "variables" and
// "environment". The answer has "error", or the rendered "files", where each word that starts
// with @ is "located", and the source's "location", "commit" and "dirty".

#include <iostream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "project/render/render.h"
#include "project/source/source.h"

namespace firn::project {
namespace {

using Json = nlohmann::json;
using Texts = std::map<std::string, std::string>;

Variable ToVariable(const Json& json) {
  if (json.is_number_integer()) return {Variable::Integer{json.get<int64_t>()}};
  if (!json.is_array()) return {json.get<std::string>()};
  Variable::List list;
  for (const Json& item : json) list.push_back(ToVariable(item));
  return {list};
}

void LocateMarks(const RenderedFile& file, Json& located) {
  std::istringstream lines(file.text);
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    for (size_t at = line.find('@'); at != line.npos; at = line.find('@', at + 1)) {
      const SourceLine place = file.Locate({number, static_cast<int>(at) + 1});
      located[line.substr(at, line.find(' ', at) - at)] =
          place.path + ":" + std::to_string(place.line);
    }
  }
}

Json Answer(const Json& request) {
  const Source source = request.contains("from") ? ReadSource(request["from"].get<std::string>())
                                                 : Source{request["files"].get<Files>()};
  const Manifest manifest = ReadManifest(source.files);
  RenderOptions options{.environment = request.value("environment", Texts())};
  if (request.contains("configuration")) {
    options.configuration = request["configuration"];
  } else if (request.contains("target")) {
    options.configuration = ChooseTarget(manifest, request["target"]).templating_config;
  } else if (!manifest.targets.empty()) {
    options.configuration = ChooseTarget(manifest, std::nullopt).templating_config;
  }
  const Json variables = request.value("variables", Json::object());
  for (const auto& [name, value] : variables.items()) options.variables[name] = ToVariable(value);
  Json answer = {{"location", source.location}, {"commit", source.commit}, {"dirty", source.dirty}};
  for (const RenderedFile& file : Render(source.files, manifest, options)) {
    answer["files"][file.path] = file.text;
    LocateMarks(file, answer["located"]);
  }
  return answer;
}

}  // namespace
}  // namespace firn::project

int main() {
  using firn::project::Json;
  for (std::string line; std::getline(std::cin, line);) {
    Json answer;
    try {
      answer = firn::project::Answer(Json::parse(line));
    } catch (const firn::Error& error) {
      answer = {{"error", error.what()}};
    }
    std::cout << answer.dump(-1, ' ', true, Json::error_handler_t::replace) << std::endl;
  }
}
