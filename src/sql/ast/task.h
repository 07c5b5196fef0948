#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sql/ast/ddl.h"

// The syntax tree of the statements that only tasks have.
namespace firn::sql {

// SQL that is kept as text and parsed when it runs.
struct Body {
  std::string text;
  Position position;  // of its first character in the statement
};

struct TaskSettings {
  std::optional<ObjectName> warehouse;
  std::optional<ObjectName> finalize;
  Options others;
};

struct CreateTask {
  CreateHead head;
  std::optional<ObjectName> clone_of;  // if so, only settings follow
  TaskSettings settings;
  std::vector<ObjectName> after;
  std::string condition;  // empty without WHEN
  Body body;
  std::optional<bool> started;  // STARTED or SUSPENDED, which only DEFINE TASK takes
};

struct AlterTask {
  struct SetState {
    bool started = false;
  };
  struct ChangePredecessors {
    bool add = false;
    std::vector<ObjectName> names;
  };
  struct SetCondition {
    std::string text;  // empty for REMOVE WHEN
  };
  ObjectName name;
  bool if_exists = false;
  std::variant<SetState, ChangePredecessors, SetCondition, Body, TaskSettings, UnsetOptions> action;
};

struct ExecuteTask {
  ObjectName name;
  bool retry_last = false;
  std::optional<Option> config;
};

}  // namespace firn::sql
