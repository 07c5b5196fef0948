#include "session/ddl/sequences.h"

#include <charconv>

#include "engine/engine.h"
#include "session/ddl/creation.h"
#include "session/ddl/ddl.h"
#include "session/ddl/object_lookup.h"
#include "session/ddl/options.h"
#include "sql/option_value.h"
#include "sql/printer.h"
#include "store/store.h"

namespace firn::session {
namespace {

int64_t WholeNumberOf(const sql::Option& option) {
  int64_t number = 0;
  const char* end = option.value.data() + option.value.size();
  const auto read = std::from_chars(option.value.data(), end, number);
  if (read.ec != std::errc() || read.ptr != end) sql::FailOptionValue(option, "a 64-bit integer");
  return number;
}

// Whether it is one of the sequence's own.
bool SetSequenceOption(const sql::Option& option, catalog::Sequence& sequence) {
  const std::string& name = option.name.name;
  if (name == "START") {
    sequence.start = WholeNumberOf(option);
  } else if (name == "INCREMENT") {
    sequence.increment = WholeNumberOf(option);
    if (sequence.increment == 0) sql::FailOptionValue(option, "a number other than 0");
  } else if (name == "ORDER") {
    sequence.ordered = sql::BooleanOf(option);
  } else {
    return false;
  }
  return true;
}

sql::ExprPtr WithSequencesRenamed(
    const sql::ExprPtr& expr, const std::function<catalog::Name(const sql::ObjectName&)>& rename,
    bool& found) {
  sql::Expr copy = *expr;
  if (auto* call = std::get_if<sql::Call>(&copy.node)) {
    for (sql::ExprPtr& argument : call->args)
      argument = WithSequencesRenamed(argument, rename, found);
  } else if (auto* cast = std::get_if<sql::Cast>(&copy.node)) {
    cast->value = WithSequencesRenamed(cast->value, rename, found);
  } else if (auto* column = std::get_if<sql::ColumnName>(&copy.node)) {
    std::vector<std::string>& parts = column->name.parts;
    if (parts.size() < 2 || parts.back() != "NEXTVAL") return expr;
    parts.pop_back();
    parts = rename(column->name);
    parts.emplace_back("NEXTVAL");
    found = true;
  }
  return std::make_shared<const sql::Expr>(std::move(copy));
}

}  // namespace

catalog::Sequence NewSequence(const sql::Options& options, StatementContext& context) {
  catalog::Sequence sequence{context.store().NewId()};
  for (const sql::Option& option : options) SetSequenceOption(option, sequence);
  return sequence;
}

void SetSequenceOptions(const sql::Options& options, catalog::Object& object) {
  for (const sql::Option& option : options) {
    if (option.name.name == "START") {
      throw Error(ErrorCode::kCompilation, "the START of a sequence cannot be changed",
                  option.name.position);
    }
    if (!SetSequenceOption(option, std::get<catalog::Sequence>(object.details)))
      ApplyOptions({option}, object);
  }
}

int64_t NextValueOf(const catalog::Sequence& sequence, StatementContext& context) {
  return context.store().engine().sequences().Next(sequence.counter).value_or(sequence.start);
}

void Detach(catalog::Sequence& sequence, bool goes_on, StatementContext& context) {
  const int64_t next = NextValueOf(sequence, context);
  sequence.counter = context.store().NewId();
  if (goes_on) context.store().engine().sequences().Set(sequence.counter, next);
}

void DetachIdentities(catalog::Table& table, bool goes_on, StatementContext& context) {
  for (catalog::TableColumn& column : table.columns) {
    if (column.identity) Detach(*column.identity, goes_on, context);
  }
}

std::string RenameSequences(const sql::WrittenExpr& value,
                            const std::function<catalog::Name(const sql::ObjectName&)>& rename) {
  bool found = false;
  const sql::ExprPtr renamed = WithSequencesRenamed(value.expr, rename, found);
  return found ? sql::Print(*renamed) : value.text;
}

Result Execute(const sql::CreateSequence& create, StatementContext& context) {
  const Creation creation(sql::ObjectKind::kSequence, create.head, context);
  if (creation.skipped()) return StatusResult(creation.Status());
  catalog::Object object = creation.NewObject();
  catalog::Sequence sequence = NewSequence(create.options, context);
  if (create.clone) {
    const catalog::Object& source =
        context.Resolve(catalog::NameSpace::kSequence, *create.clone, catalog::privilege::kUsage);
    object.comment = source.comment;
    sequence = *source.As<catalog::Sequence>();
    Detach(sequence, true, context);
  }
  if (creation.alters()) {
    sequence.counter = creation.existing()->As<catalog::Sequence>()->counter;
    sequence.start = creation.existing()->As<catalog::Sequence>()->start;
  }
  object.details = sequence;
  sql::Options others = create.options;
  std::erase_if(others, [](const sql::Option& option) { return option.name.name == "START"; });
  SetSequenceOptions(others, object);
  creation.Install(std::move(object));
  return StatusResult(creation.Status());
}

}  // namespace firn::session
