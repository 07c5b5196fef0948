#include "project/jinja/interpreter.h"

#include <fmt/core.h>

#include "base/suggestion.h"
#include "project/jinja/macro.h"
#include "project/source/files.h"

namespace firn::project::jinja {

Interpreter::Interpreter(const Variables& variables, Value reserved)
    : variables_(variables), reserved_(std::move(reserved)) {}

Block Interpreter::Parse(const std::string& path, std::string_view text) {
  place_ = {static_cast<int>(sources_.size())};
  sources_.push_back(path);
  Block block = ParseTemplate(path, text);
  std::map<std::string_view, int> lines;
  for (const Statement& statement : block) {
    const auto* macro = std::get_if<MacroStatement>(&statement.node);
    if (macro == nullptr || lines.emplace(macro->name, statement.line).second) continue;
    throw FileError(path, statement.line,
                    fmt::format("the macro '{}' is already defined at line {}", macro->name,
                                lines[macro->name]));
  }
  return block;
}

const Block& Interpreter::AddMacros(const std::string& path, std::string_view text) {
  const Block& block = macro_files_.emplace_back(Parse(path, text));
  // The macros do not own the scope that holds them.
  const SharedScope scope(SharedScope(), &macro_scopes_.emplace_back());
  for (const Statement& statement : block) {
    const auto* definition = std::get_if<MacroStatement>(&statement.node);
    if (definition == nullptr) continue;
    const Value macro(std::make_shared<Macro>(*this, *definition, scope));
    scope->names[definition->name] = macro;
    if (definition->name.starts_with('_')) continue;
    const auto [entry, is_new] =
        shared_macros_.try_emplace(definition->name, macro, Place{place_.source, statement.line});
    if (is_new) continue;
    const Place first = entry->second.second;
    throw FileError(path, statement.line,
                    fmt::format("the macro '{}' is already defined at {}:{}", definition->name,
                                sources_[first.source], first.line));
  }
  return block;
}

RenderedFile Interpreter::Render(const std::string& path, std::string_view text) {
  const Block block = Parse(path, text);
  Text out;
  try {
    Run(block, Inside(nullptr), out);
  } catch (const Fault& fault) {
    throw Explain(fault);
  }
  if (budget_.Sweep()) given_.clear();

  RenderedFile file{path, std::move(out.bytes), {}, std::move(out.pieces)};
  std::map<int, int> numbers;
  for (RenderedFile::Piece& piece : file.pieces) {
    const auto [entry, is_new] = numbers.try_emplace(piece.source, numbers.size());
    if (is_new) file.sources.push_back(sources_[piece.source]);
    piece.source = entry->second;
  }
  return file;
}

Error Interpreter::Explain(const Fault& fault) const {
  std::string cause = fault.what();
  if (!fault.unknown_variable.empty()) {
    std::vector<std::string> names;
    for (const auto& [name, variable] : variables_) names.push_back(name);
    for (const auto& [name, macro] : shared_macros_) names.emplace_back(name);
    cause += DidYouMean(fault.unknown_variable, names);
  }
  if (!callers_.empty()) {
    const Place outermost = callers_.front();
    cause += fmt::format(" (called from {}:{})", sources_[outermost.source], outermost.line);
  }
  return FileError(sources_[place_.source], place_.line, cause);
}

}  // namespace firn::project::jinja
