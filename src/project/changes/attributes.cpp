#include "project/changes/attributes.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/duration_text.h"
#include "base/text.h"
#include "base/value_text.h"
#include "catalog/retention.h"
#include "sql/printer.h"

namespace firn::project {
namespace {

std::string ParametersText(const std::vector<catalog::Parameter>& parameters) {
  std::vector<std::string> texts;
  for (const catalog::Parameter& parameter : parameters) {
    std::string text = parameter.name.empty() ? "" : catalog::QuoteIfNeeded(parameter.name) + " ";
    if (parameter.is_output) text += "OUT ";
    text += parameter.any_scale ? "NUMBER" : ToString(parameter.type);
    if (!parameter.default_sql.empty()) text += " DEFAULT " + parameter.default_sql;
    texts.push_back(std::move(text));
  }
  return JoinText(texts, ", ");
}

std::string KeyText(const catalog::Key& key, const catalog::Table& table) {
  constexpr std::array kWords = {"PRIMARY KEY", "UNIQUE", "FOREIGN KEY", "CHECK"};
  std::vector<std::string> columns;
  for (const catalog::FieldId field : key.fields) {
    columns.push_back(catalog::QuoteIfNeeded(
        std::ranges::find(table.columns, field, &catalog::TableColumn::field)->name));
  }
  return fmt::format("{}{} ({}){}", key.name.empty() ? "" : catalog::QuoteIfNeeded(key.name) + " ",
                     kWords.at(static_cast<size_t>(key.kind)),
                     key.condition.empty() ? JoinText(columns, ", ") : key.condition,
                     key.references.empty() ? "" : " REFERENCES " + key.references);
}

// Fills in a description. Empty text and false are not set.
class Describer {
 public:
  Describer(Description& description, const catalog::Catalog& catalog)
      : description_(description), catalog_(catalog) {}

  void Add(const catalog::Object& object) {
    Text("comment", object.comment);
    Flag("transient", IsTransient(object));
    if (const catalog::Properties* properties = FindProperties(object)) Options(*properties);
    std::visit([this](const auto& details) { this->Details(details); }, object.details);
    for (const catalog::AttachedMetric& metric : object.metrics) {
      Describer item = AddItem("data_metric_functions", ToString(metric.call));
      item.Sql("accepts", metric.lambda);
      item.Text("execute_as_role", metric.role);
      item.Flag("suspended", metric.suspended);
      for (const catalog::Expectation& expectation : metric.expectations)
        item.AddItem("expectations", expectation.name).Sql("expression", expectation.condition);
    }
  }

 private:
  void Text(const std::string& name, std::string_view text) {
    if (!text.empty()) description_.attributes[name] = {JsonString(text)};
  }
  void Sql(const std::string& name, std::string_view text) {
    if (!text.empty()) description_.attributes[name] = {JsonString(text), true};
  }
  void Flag(const std::string& name, bool on) {
    if (on) description_.attributes[name] = {"true"};
  }
  void Number(const std::string& name, int64_t number) {
    description_.attributes[name] = {std::to_string(number)};
  }
  void Options(const catalog::Properties& options, const std::string& prefix = "") {
    for (const auto& [name, value] : options)
      description_.attributes[prefix + AsciiLower(name)] = {JsonString(value)};
  }
  // It holds until the next item is added.
  Describer AddItem(const std::string& collection, std::string_view id) {
    return {description_.collections[collection].emplace_back(Item{JsonString(id)}).description,
            catalog_};
  }
  std::string NameOf(catalog::ObjectId id) const {
    return catalog_.IsLive(id) ? catalog_.QualifiedName(catalog_.Get(id)) : "";
  }

  template <typename Other>
  void Details(const Other& /*details*/) {}

  void Details(const catalog::Schema& schema) { Flag("managed_access", schema.managed_access); }

  void Details(const catalog::Sequence& sequence) {
    Number("start", sequence.start);
    Number("increment", sequence.increment);
    Flag("order", sequence.ordered);
  }

  void Details(const catalog::FileFormat& format) { Options(format.options); }

  void Details(const catalog::Stage& stage) {
    Text("url", stage.url);
    Text("storage_integration", stage.storage_integration);
    Flag("directory", stage.directory);
    Text("file_format", sql::PrintQualifiedName(stage.format_name));
    Options(stage.format_options, "file_format.");
    Options(stage.copy_options);
  }

  void Details(const catalog::Table& table) {
    for (const catalog::TableColumn& column : table.columns) {
      Describer item = AddItem("columns", column.name);
      item.Text("data_type", ToString(column.type));
      item.Flag("not_null", !column.nullable);
      item.Sql("default", column.default_sql);
      item.Text("comment", column.comment);
      if (column.identity) item.Details(*column.identity);
    }
    for (const catalog::Key& key : table.keys) AddItem("constraints", KeyText(key, table));
    Sql("cluster_by", JoinText(table.cluster_by, ", "));
    Flag("iceberg", table.iceberg.has_value());
    if (table.iceberg && !table.iceberg->managed)
      Text("catalog_table_name", table.iceberg->name.text());
    if (table.dynamic) Details(*table.dynamic);
  }

  void Details(const catalog::DynamicDefinition& dynamic) {
    Sql("query", dynamic.query);
    if (dynamic.scheduled())
      Text("target_lag", dynamic.target_lag ? FormatDuration(*dynamic.target_lag) : "DOWNSTREAM");
    Text("scheduler", dynamic.scheduled() ? "" : "DISABLE");
    Text("initialize", dynamic.initialize_on_schedule ? "ON_SCHEDULE" : "");
    Text("warehouse", dynamic.warehouse);
    Text("initialization_warehouse", dynamic.initialization_warehouse);
    Text("refresh_mode", catalog::NameOf(dynamic.configured_mode));
    Sql("immutable_where", dynamic.frozen_where);
    Flag("frozen_lock", dynamic.frozen_lock);
    Sql("backfill_from", dynamic.backfill_from);
  }

  void Details(const catalog::View& view) {
    Sql("query", view.query);
    Flag("secure", view.secure);
    std::vector<std::string> names;
    std::map<std::string, std::string> comments = view.column_comments;
    for (const catalog::DeclaredColumn& column : view.declared_columns) {
      names.push_back(catalog::QuoteIfNeeded(column.name));
      if (!column.comment.empty()) comments.emplace(column.name, column.comment);
    }
    Text("column_names", JoinText(names, ", "));
    for (const auto& [name, comment] : comments) Text("comment." + name, comment);
  }

  void Details(const catalog::Stream& stream) {
    Text("source", NameOf(stream.table));
    Flag("append_only", stream.append_only);
    Flag("show_initial_rows", stream.show_initial_rows);
  }

  void Details(const catalog::Routine& routine) {
    const bool is_sql = routine.language == catalog::Routine::Language::kSql;
    Text("arguments", ParametersText(routine.parameters));
    Text("returns", routine.returns_table ? "TABLE (" + ParametersText(routine.columns) + ")"
                                          : ParametersText({routine.result}));
    Text("language", is_sql ? "SQL" : "PYTHON");
    Text("body", routine.body);
    Flag("strict", routine.strict);
    Flag("immutable", routine.immutable);
    Flag("secure", routine.secure);
    Text("execute_as", routine.as_caller ? "CALLER" : "");
    Text("handler", routine.handler);
    Text("runtime_version", routine.runtime_version);
    Text("packages", JoinText(routine.packages, ", "));
  }

  void Details(const catalog::Task& task) {
    Text("body", task.body);
    Sql("when", task.condition);
    std::vector<std::string> after;
    for (const catalog::ObjectId id : task.after) {
      if (catalog_.IsLive(id)) after.push_back(NameOf(id));
    }
    std::ranges::sort(after);
    Text("after", JoinText(after, ", "));
    if (task.finalizes) Text("finalize", NameOf(*task.finalizes));
    Options(task.settings);
    Options(task.parameters);
    Text("state", task.started ? "STARTED" : "SUSPENDED");
  }

  Description& description_;
  const catalog::Catalog& catalog_;
};

}  // namespace

Description Describe(const catalog::Object& object, const catalog::Catalog& catalog) {
  Description description;
  Describer(description, catalog).Add(object);
  return description;
}

}  // namespace firn::project
