#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "session/statement_context.h"

namespace firn::session {

// The script of an export, as it grows.
class ExportScript {
 public:
  explicit ExportScript(StatementContext& context);

  StatementContext& context() const { return context_; }
  const catalog::Catalog& catalog() const { return context_.catalog(); }
  const std::string& text() const { return text_; }
  const std::vector<std::string>& notes() const { return notes_; }

  // The live objects that are not temporary, left out or the system's, oldest first.
  std::vector<const catalog::Object*> Objects() const;
  template <typename Details>
  std::vector<const catalog::Object*> ObjectsOf() const {
    std::vector<const catalog::Object*> objects = Objects();
    std::erase_if(objects, [](const catalog::Object* object) { return !object->As<Details>(); });
    return objects;
  }
  // Whether it is there after the script.
  bool Has(catalog::ObjectId id) const;
  // In full, as SQL spells it.
  std::string NameOf(const catalog::Object& object) const;
  // With its kind and, for a routine, its signature: as GRANT and ALTER name it.
  std::string KindAndNameOf(const catalog::Object& object) const;
  // A name for something that the script needs for a while.
  std::string SpareName(catalog::ObjectId parent, catalog::NameSpace space, std::string stem) const;

  // A semicolon is added unless it has one.
  void Add(std::string_view statement);
  void AddComment(std::string_view text);
  void AddHeading(std::string_view title);
  // Has partial names resolve as they did for the object.
  void EnterSchemaOf(const catalog::Object& object);

  // Tells whoever asked for the export, and whoever reads the script.
  void Note(std::string note);
  // Notes it, and gives false, if `check` throws.
  bool Passes(const std::string& consequence, const std::function<void()>& check);
  void LeaveOut(catalog::ObjectId id) { left_out_.insert(id); }

 private:
  StatementContext& context_;
  std::string text_;
  std::vector<std::string> notes_;
  std::set<catalog::ObjectId> left_out_;
  catalog::ObjectId schema_ = catalog::kAccount;
};

}  // namespace firn::session
