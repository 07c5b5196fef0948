#include "project/changes/definitions.h"

#include <fmt/core.h>

#include <map>
#include <type_traits>

#include "project/changes/ordering.h"
#include "sql/parse.h"
#include "sql/parse_statement.h"
#include "sql/printer.h"
#include "sql/splitter.h"

namespace firn::project {
namespace {

using sql::ObjectKind;

template <typename Node>
ObjectKind KindMadeBy(const Node& node) {
  if constexpr (requires { node.kind; }) return node.kind;
  if (std::is_same_v<Node, sql::CreateTable>) return ObjectKind::kTable;
  if (std::is_same_v<Node, sql::CreateDynamicTable>) return ObjectKind::kDynamicTable;
  if (std::is_same_v<Node, sql::CreateView>) return ObjectKind::kView;
  if (std::is_same_v<Node, sql::CreateStream>) return ObjectKind::kStream;
  if (std::is_same_v<Node, sql::CreateSequence>) return ObjectKind::kSequence;
  if (std::is_same_v<Node, sql::CreateTask>) return ObjectKind::kTask;
  throw Error(ErrorCode::kCompilation, "a project cannot define this type of object");
}

size_t PartsInFullName(ObjectKind kind) {
  if (kind == ObjectKind::kDatabase || kind == ObjectKind::kWarehouse || kind == ObjectKind::kRole)
    return 1;
  return kind == ObjectKind::kSchema || kind == ObjectKind::kDatabaseRole ? 2 : 3;
}

template <typename Node>
bool IsClone(const Node& node) {
  if constexpr (requires { node.clone; }) return node.clone.has_value();
  if constexpr (requires { node.clone_of; }) return node.clone_of.has_value();
  return false;
}

template <typename Node>
void NoteDefinedObject(const Node& node, Definition& definition) {
  if constexpr (requires { node.node; }) {
    std::visit([&](const auto& inner) { NoteDefinedObject(inner, definition); }, node.node);
  } else if constexpr (requires { node.head; }) {
    const sql::ObjectName& written = node.head.name;
    if (node.head.temporary)
      throw Error(ErrorCode::kCompilation, "a project cannot define a TEMPORARY object");
    if (IsClone(node)) throw Error(ErrorCode::kCompilation, "a project cannot define a CLONE");
    definition.kind = KindMadeBy(node);
    definition.name = written;
    definition.name.parts = PartsOf(written);
    definition.name.indirect = nullptr;
    const size_t parts = PartsInFullName(*definition.kind);
    if (definition.name.parts.size() >= parts) return;
    throw Error(ErrorCode::kCompilation,
                fmt::format("the name {} must be fully qualified, as {}",
                            sql::PrintQualifiedName(definition.name.parts),
                            parts == 2 ? "database.name" : "database.schema.name"),
                written.position);
  }
}

void AddDefinitionsOf(const RenderedFile& file, std::vector<Definition>& definitions) {
  sql::StatementSplitter splitter;
  std::vector<sql::StatementText> texts = splitter.Feed(file.text);
  if (auto last = splitter.Finish()) texts.push_back(*std::move(last));
  size_t line_start = 0;
  size_t offset = 0;
  int line = 1;
  for (const sql::StatementText& text : texts) {
    for (; line < text.line; ++line) line_start = file.text.find('\n', line_start) + 1;
    offset = file.text.find(text.text, std::max(offset, line_start));
    Definition definition{.file = &file,
                          .start = {text.line, static_cast<int>(offset - line_start) + 1}};
    offset += text.text.size();
    try {
      auto parsed = sql::ParseDefinition(text.text);
      if (auto* attach = std::get_if<sql::AttachMetric>(&parsed)) {
        definition.attach = std::move(*attach);
      } else {
        definition.statement = std::get<sql::Statement>(std::move(parsed));
        NoteDefinedObject(definition.statement, definition);
      }
    } catch (const Error& error) {
      throw definition.AtSource(error);
    }
    definitions.push_back(std::move(definition));
  }
}

void RefuseDuplicates(const std::vector<Definition>& definitions) {
  std::map<std::pair<ObjectKind, catalog::Name>, const Definition*> seen;
  for (const Definition& definition : definitions) {
    if (!definition.kind) continue;
    const std::string name = sql::PrintQualifiedName(definition.name.parts);
    const auto [first, is_new] =
        seen.try_emplace({FamilyOf(*definition.kind), KeyOf(definition.name)}, &definition);
    if (is_new) continue;
    const SourceLine place = first->second->file->Locate(first->second->start);
    throw definition.AtSource(
        Error(ErrorCode::kAlreadyExists,
              fmt::format("{} is defined twice: here and at {}:{}", name, place.path, place.line)));
  }
}

}  // namespace

Error Definition::AtSource(const Error& error) const {
  Position place = error.position().known() ? error.position() : Position{1, 1};
  if (place.line == 1) place.column += start.column - 1;
  place.line += start.line - 1;
  return file->AtSource(Error(error.code(), error.cause(), place));
}

std::span<const sql::MetricBinding> MetricsOf(const Definition& definition) {
  if (definition.attach) return {&definition.attach->binding, 1};
  const sql::Statement& statement = definition.statement;
  if (const auto* table = statement.As<sql::CreateTable>()) return table->metrics;
  if (const auto* view = statement.As<sql::CreateView>()) return view->metrics;
  if (const auto* dynamic = statement.As<sql::CreateDynamicTable>())
    return dynamic->options.metrics;
  return {};
}

catalog::Name PartsOf(const sql::ObjectName& name) {
  if (!name.indirect) return name.parts;
  const auto* text = name.indirect->As<sql::Literal>();
  if (text != nullptr) return sql::ParseName(text->text);
  throw Error(ErrorCode::kCompilation,
              "a definition cannot read a session variable; use a template variable",
              name.position);
}

catalog::Name KeyOf(const sql::ObjectName& name) {
  catalog::Name key = PartsOf(name);
  if (name.signature) key.back() += catalog::SignatureText(*name.signature, name.table_widths);
  return key;
}

catalog::Name FullNameOf(const catalog::Object& object, const catalog::Catalog& catalog) {
  catalog::Name name;
  if (object.parent != catalog::kAccount) name = FullNameOf(catalog.Get(object.parent), catalog);
  name.push_back(object.name);
  return name;
}

std::vector<Definition> ReadDefinitions(const std::vector<RenderedFile>& files) {
  std::vector<Definition> definitions;
  for (const RenderedFile& file : files) AddDefinitionsOf(file, definitions);
  RefuseDuplicates(definitions);
  return InOrderOfNeed(std::move(definitions));
}

}  // namespace firn::project
