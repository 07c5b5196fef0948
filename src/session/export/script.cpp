#include "session/export/script.h"

#include <fmt/core.h>

#include "base/text.h"
#include "sql/printer.h"

namespace firn::session {

using catalog::Object;

ExportScript::ExportScript(StatementContext& context) : context_(context) {}

std::vector<const Object*> ExportScript::Objects() const {
  std::vector<const Object*> objects = catalog().All();
  std::erase_if(objects,
                [&](const Object* object) { return object->owner.empty() || !Has(object->id); });
  return objects;
}

bool ExportScript::Has(catalog::ObjectId id) const {
  return id == catalog::kAccount ||
         (catalog().IsLive(id) && catalog().Get(id).session == 0 && !left_out_.contains(id));
}

std::string ExportScript::NameOf(const Object& object) const {
  if (object.name_space() == catalog::NameSpace::kBuiltinRole) return "SNOWFLAKE." + object.name;
  const std::string own = sql::PrintName(object.name);
  return object.parent == catalog::kAccount ? own
                                            : NameOf(catalog().Get(object.parent)) + "." + own;
}

std::string ExportScript::KindAndNameOf(const Object& object) const {
  const auto* routine = object.As<catalog::Routine>();
  return fmt::format(
      "{} {}{}", AsciiLower(object.kind_name()), NameOf(object),
      routine ? catalog::SignatureText(TypesOf(routine->parameters), routine->table_widths) : "");
}

std::string ExportScript::SpareName(catalog::ObjectId parent, catalog::NameSpace space,
                                    std::string stem) const {
  while (catalog().Find(parent, space, stem) != nullptr) stem += '_';
  return stem;
}

void ExportScript::Add(std::string_view statement) {
  text_ += statement;
  text_ += statement.ends_with(';') ? "\n" : ";\n";
}

void ExportScript::AddComment(std::string_view text) {
  text_ += "-- ";
  for (const char c : text) text_ += c == '\n' || c == '\r' ? "\n-- " : std::string(1, c);
  text_ += '\n';
}

void ExportScript::AddHeading(std::string_view title) {
  text_ += '\n';
  AddComment(title);
}

void ExportScript::EnterSchemaOf(const Object& object) {
  if (schema_ == object.parent) return;
  schema_ = object.parent;
  Add("use schema " + NameOf(catalog().Get(schema_)));
}

void ExportScript::Note(std::string note) {
  AddComment(note);
  notes_.push_back(std::move(note));
}

bool ExportScript::Passes(const std::string& consequence, const std::function<void()>& check) {
  try {
    check();
    return true;
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kCancelled || error.code() == ErrorCode::kStorage) throw;
    Note(consequence + ": " + error.cause());
    return false;
  }
}

}  // namespace firn::session
