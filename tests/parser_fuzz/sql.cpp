// The input is a script. Each statement is redacted and parsed, and its query is printed, bound and
// cut into the stages of a refresh. Nothing runs: a CREATE only adds to a catalog in memory.

#include "base/overloaded.h"
#include "base/utf8.h"
#include "delta/stage.h"
#include "parser_fuzz/target.h"
#include "plan/output_columns.h"
#include "plan/rewrite/rewrites.h"
#include "plan/walk.h"
#include "session/ddl/relation_columns.h"
#include "session/routines/definition.h"
#include "sql/parse.h"
#include "sql/parse_statement.h"
#include "sql/printer.h"
#include "sql/redaction.h"
#include "sql/splitter.h"
#include "sql/table_names.h"
#include "support/test_store.h"

namespace firn::fuzz {
namespace {

// Has no engine, and no session but for its variables, which are all 1.
class EmptyEnvironment : public plan::Environment {
 public:
  Value Evaluate(const plan::ExprPtr& constant) override {
    if (const auto* literal = constant->As<plan::Literal>()) return literal->value;
    throw Unsupported("computing");
  }
  std::optional<TypedValue> Variable(const std::string& /*name*/) override {
    return TypedValue{Type::Number(), 1};
  }
  bool HasContextFunction(const std::string& /*name*/) override { return false; }
  TypedValue CallContextFunction(const std::string& name,
                                 const plan::ConstantArguments& /*arguments*/) override {
    FIRN_FAIL(name);
  }
  std::optional<plan::Relation> CallTableFunction(
      const catalog::Name& /*name*/, const plan::ConstantArguments& /*arguments*/) override {
    return std::nullopt;
  }
  std::optional<plan::Relation> InformationSchemaView(const catalog::Object& /*database*/,
                                                      const std::string& /*name*/) override {
    return std::nullopt;
  }
  void CheckReadable(const catalog::Object& /*table*/, Position /*position*/) override {}
  plan::History& HistoryFor(const std::string& feature, Position position) override {
    throw Unsupported(feature, position);
  }
};

// That of a new data folder.
struct Start {
  Start() {
    const TemporaryFolder folder;
    const TestStore opened(folder);
    catalog = opened.store.Latest()->catalog;
    path = {opened.session.path().database, opened.session.path().schema};
  }

  catalog::Catalog catalog;
  catalog::SearchPath path;
};

void TryPrinting(const sql::Query& query) {
  std::string printed;
  if (!Accepts([&] { printed = sql::Print(query); })) return;
  try {
    if (sql::Print(*sql::ParseQuery(printed)) != printed) Report("this changes: " + printed);
  } catch (const Error& error) {
    // Printing adds parentheses, and repeats what the tree shares.
    if (error.cause().find("the limit") == std::string::npos)
      Report(fmt::format("this does not read back: {}: {}", printed, error.what()));
  }
}

void TryStages(const plan::PlanPtr& query) {
  Require(plan::FreeColumns(query).empty(), "a query reads only its own columns");
  if (delta::FindObstacle(query)) return;
  for (const delta::Stage& stage : delta::CutIntoStages(query)) {
    Require(plan::FreeColumns(stage.plan).empty(), "a stage reads only its own columns");
    plan::Fingerprint(stage.plan);
  }
}

class Script {
 public:
  explicit Script(const Start& start) : catalog_(start.catalog), path_(start.path) {}

  void Try(const sql::Statement& statement) {
    std::visit(
        Overloaded{
            [&](const sql::QueryPtr& query) { Bind(*query); },
            [&](const sql::Insert& insert) { Bind(*insert.source); },
            [&](const sql::MultiInsert& insert) { Bind(*insert.source); },
            [&](const sql::CreateTable& create) { Add(create.head, TableOf(create)); },
            [&](const sql::CreateDynamicTable& create) {
              Add(create.head, TableOf(*create.query.query, create.columns));
            },
            [&](const sql::CreateView& create) {
              Add(create.head, catalog::View{.query = create.query.text,
                                             .declared_columns = session::Declared(create.columns),
                                             .secure = create.secure});
              Bind(*create.query.query);
            },
            [&](const sql::CreateRoutine& create) { Add(create.head, session::RoutineOf(create)); },
            [](const auto&) {},
        },
        statement.node);
  }

 private:
  plan::BoundQuery Bind(const sql::Query& query) {
    TryPrinting(query);
    sql::NamesUsedBy(query);
    plan::BoundQuery bound = plan::BindQuery(query, {catalog_, path_, {}, environment_, 0});
    Accepts([&] { TryStages(bound.plan); });
    return bound;
  }

  catalog::Table TableOf(const sql::Query& query, const sql::ColumnDefinitions& declared) {
    return {plan::OutputColumns(Bind(query), session::Declared(declared), {})};
  }

  catalog::Table TableOf(const sql::CreateTable& create) {
    if (const auto* query = std::get_if<sql::QueryPtr>(&create.source))
      return TableOf(**query, create.columns);
    if (create.columns.empty()) throw Unsupported("a table without a list of columns");
    catalog::Table table;
    for (const sql::ColumnDefinition& column : create.columns) {
      table.columns.push_back(
          {table.next_field++, column.name.name, column.type.value_or(Type::Varchar())});
    }
    return table;
  }

  void Add(const sql::CreateHead& head, decltype(catalog::Object::details) details) {
    const catalog::Object& schema =
        catalog_.Resolve(catalog::NameSpace::kSchema, {path_.schema}, path_);
    catalog_.Put({.id = ++last_id_,
                  .parent = schema.id,
                  .name = plan::ResolveName(head.name, environment_).back(),
                  .owner = schema.owner,
                  .details = std::move(details)});
  }

  catalog::Catalog catalog_;
  catalog::SearchPath path_;
  EmptyEnvironment environment_;
  catalog::ObjectId last_id_ = 1'000'000;
};

}  // namespace

void TryInput(std::string_view input) {
  static const Start kStart;
  Script script(kStart);
  sql::StatementSplitter splitter;
  std::vector<sql::StatementText> statements = splitter.Feed(input);
  if (std::optional<sql::StatementText> last = splitter.Finish()) statements.push_back(*last);
  for (const sql::StatementText& statement : statements) {
    const std::string& text = statement.text;
    std::optional<sql::Statement> parsed;
    if (Accepts([&] { parsed = sql::ParseStatement(text); })) {
      Accepts([&] { script.Try(*parsed); });
    } else {
      Accepts([&] { sql::ParseDefinition(text); });
    }
    Require(IsValidUtf8(sql::RedactSecrets(text)) || !IsValidUtf8(text), "redacted SQL is UTF-8");
  }
}

}  // namespace firn::fuzz
