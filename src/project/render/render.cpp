#include "project/render/render.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/large_stack.h"
#include "base/suggestion.h"
#include "base/text.h"
#include "base/utf8.h"
#include "project/jinja/interpreter.h"
#include "project/jinja/lexer.h"
#include "project/jinja/strings.h"
#include "sql/lexer.h"

namespace firn::project {
namespace {

class EnvironmentObject : public jinja::Object {
 public:
  EnvironmentObject(const Manifest& manifest, const RenderOptions& options)
      : manifest_(manifest), values_(options.environment) {}

  std::string TypeName() const override { return std::string(jinja::kReservedName); }

  jinja::Value InvokeMethod(std::string_view method, jinja::Arguments arguments) override {
    const bool secret = method == "env_secret";
    if (!secret && method != "env_var") return Object::InvokeMethod(method, std::move(arguments));
    if (arguments.positional.size() != 1 || !arguments.keywords.empty())
      throw jinja::Fault(fmt::format("'{}' takes one argument, a name", method));
    const std::string& name = arguments.positional[0].AsString();
    if (std::ranges::count(secret ? manifest_.env_secrets : manifest_.env_vars, name) == 0)
      throw jinja::Fault(fmt::format("'{}' is not among the manifest's {}s", name, method));
    const auto found = values_.find(name);
    if (found == values_.end() || !IsValidUtf8(found->second)) {
      throw jinja::Fault(fmt::format("the environment variable '{}' is not {}", name,
                                     found == values_.end() ? "set" : "valid UTF-8"));
    }
    return secret ? Quoted(jinja::Replace(found->second, "\\", "\\\\", -1), '\'') : found->second;
  }

 private:
  const Manifest& manifest_;
  const std::map<std::string, std::string>& values_;
};

bool HoldsValidText(const Variable& variable) {
  if (const auto* list = std::get_if<Variable::List>(&variable.value))
    return std::ranges::all_of(*list, HoldsValidText);
  const auto* text = std::get_if<std::string>(&variable.value);
  return text == nullptr || IsValidUtf8(*text);
}

bool IsDictionaryVariable(const Variable& variable) {
  return std::holds_alternative<Variable::Dictionary>(variable.value);
}

void OverrideVariable(const std::string& name, const Variable& value, const Variables& declared,
                      Variables& variables) {
  auto known = declared.find(name);
  if (known == declared.end()) {
    known = std::ranges::find_if(
        declared, [&](const auto& entry) { return EqualsIgnoringCase(entry.first, name); });
  }
  const auto fail = [&](std::string_view why) {
    throw Error(ErrorCode::kInvalidValue, fmt::format("the variable '{}' {}", name, why));
  };
  if (EqualsIgnoringCase(name, jinja::kReservedName)) fail("has a reserved name");
  if (!HoldsValidText(value)) fail("is not valid UTF-8");
  if (IsDictionaryVariable(value) ||
      (known != declared.end() && IsDictionaryVariable(known->second)))
    fail("is a dictionary, which only the manifest can set");
  variables[known == declared.end() ? name : known->first] = value;
}

Variables ResolveVariables(const Manifest& manifest, const RenderOptions& options) {
  Variables declared;
  const std::string configuration = options.configuration.value_or("");
  if (!configuration.empty() || !manifest.configurations.empty()) {
    const auto found = manifest.configurations.find(AsciiUpper(configuration));
    if (found == manifest.configurations.end())
      throw Error(ErrorCode::kNotFound, NoSuchConfiguration(manifest, configuration));
    declared = found->second;
  }
  declared.insert(manifest.defaults.begin(), manifest.defaults.end());
  Variables variables = declared;
  for (const auto& [name, value] : options.variables)
    OverrideVariable(name, value, declared, variables);
  return variables;
}

// What stands outside the macros is never run, so SQL there would be lost without a word.
void CheckHoldsOnlyMacros(const std::string& path, const jinja::Block& block) {
  constexpr std::string_view kRule = "a macro file may hold only macros and comments";
  // The lexer counts lines from the first token.
  RenderedFile outside{path, ";", {path}, {{.line = 1}}};
  for (const jinja::Statement& statement : block) {
    if (std::holds_alternative<jinja::MacroStatement>(statement.node)) continue;
    const auto* data = std::get_if<jinja::DataStatement>(&statement.node);
    outside.pieces.push_back({outside.text.size(), 0, statement.line, data != nullptr});
    outside.text += data != nullptr ? data->text : "tag";
  }
  try {
    for (const sql::Token& token : sql::Tokenize(outside.text)) {
      if (token.kind != sql::TokenKind::kEnd && token.text != ";")
        throw Error(ErrorCode::kCompilation, std::string(kRule), token.position);
    }
  } catch (const Error& error) {
    throw FileError(path, outside.Locate(error.position()).line, kRule);
  }
}

std::vector<RenderedFile> RenderDefinitions(const Files& files, jinja::Interpreter& interpreter) {
  for (const auto& [path, text] : files)
    if (IsMacroFile(path))
      CheckHoldsOnlyMacros(path, interpreter.AddMacros(path, DecodeProjectFile(path, text)));
  std::vector<RenderedFile> rendered;
  size_t bytes = 0;
  for (const auto& [path, text] : files) {
    if (!IsDefinitionFile(path)) continue;
    rendered.push_back(interpreter.Render(path, DecodeProjectFile(path, text)));
    bytes += rendered.back().text.size();
    if (bytes > jinja::kMaxOutputBytes) {
      throw FileError(
          path, 0,
          fmt::format("the rendered project is larger than {} MB", jinja::kMaxOutputBytes >> 20));
    }
  }
  if (rendered.empty())
    throw Error(ErrorCode::kNotFound, "the project has no .sql file in sources/definitions");
  return rendered;
}

std::vector<std::string> DeclaredNames(const Manifest& manifest) {
  std::vector<std::string> names;
  for (const auto& [name, value] : manifest.defaults) names.push_back(name);
  for (const auto& [configuration, variables] : manifest.configurations) {
    for (const auto& [name, value] : variables) names.push_back(name);
  }
  return names;
}

bool SomeTemplateNames(const std::string& name, const Files& files) {
  const auto is_it = [&](const jinja::Token& token) {
    return token.kind == jinja::Token::Kind::kName && token.text == name;
  };
  return std::ranges::any_of(files, [&](const auto& file) {
    const auto& [path, text] = file;
    return (IsDefinitionFile(path) || IsMacroFile(path)) &&
           std::ranges::any_of(jinja::Tokenize(path, DecodeProjectFile(path, text)), is_it);
  });
}

}  // namespace

std::vector<std::string> WarnOfUnknownVariables(const Files& files, const Manifest& manifest,
                                                const Variables& given) {
  std::vector<std::string> warnings;
  const std::vector<std::string> declared = DeclaredNames(manifest);
  for (const auto& variable : given) {
    const std::string& name = variable.first;
    const auto is_it = [&](const std::string& other) { return EqualsIgnoringCase(other, name); };
    if (std::ranges::any_of(declared, is_it) || SomeTemplateNames(name, files)) continue;
    warnings.push_back(fmt::format("the variable '{}' is in neither the manifest nor a template{}",
                                   name, DidYouMean(name, declared)));
  }
  return warnings;
}

std::vector<RenderedFile> Render(const Files& files, const Manifest& manifest,
                                 const RenderOptions& options) {
  const Variables variables = ResolveVariables(manifest, options);
  std::vector<RenderedFile> rendered;
  RunOnLargeStack([&] {
    jinja::Interpreter interpreter(
        variables, jinja::Value(std::make_shared<EnvironmentObject>(manifest, options)));
    rendered = RenderDefinitions(files, interpreter);
  });
  return rendered;
}

}  // namespace firn::project
