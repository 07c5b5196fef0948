#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "plan/binder/distinct.h"
#include "plan/binder/draws.h"
#include "plan/binder/scope.h"
#include "plan/expr_index.h"
#include "sql/ast/query.h"

namespace firn::plan::binder {

// The keys of a grouped query, and the sets of them that it groups by.
class Grouping {
 public:
  // `values` are those of the select list over the `input` columns, and `nodes` what the parts of
  // the clauses mean over those rows. Without a further call there is one group of all rows.
  Grouping(Columns input, Exprs values, BoundNodes nodes);

  void GroupBy(const std::vector<sql::GroupingElement>& elements, const Scope& scope,
               const std::vector<bool>& item_has_calls);
  void GroupByAll(const std::vector<bool>& item_has_calls);

  // The value over the groups of something that is a key; otherwise null.
  ExprPtr KeyOf(const Column& column) const;
  ExprPtr KeyOf(const sql::Expr& node) const;

  // GROUPING(keys...), for values that KeyOf has given.
  ExprPtr MaskOf(const Exprs& keys, Position position);

  // Those for each group.
  Draws& draws() { return draws_; }

  PlanPtr Build(const PlanPtr& rows, const Assignments& calls) const;

 private:
  using KeySet = std::set<size_t>;

  struct Key {
    ExprPtr value;
    GroupKey group;
    Column output;
    std::string text;  // for one that holds a subquery, since no two of those are Equal
  };

  struct Mask {
    std::vector<size_t> keys;
    Column column;
  };

  static std::vector<KeySet> Expand(const sql::GroupingElement& element,
                                    const std::vector<KeySet>& parts);
  static ExprPtr MaskValue(const std::vector<size_t>& keys, const KeySet& set);

  std::optional<size_t> FindKey(const ExprPtr& value) const;
  size_t AddKey(const ExprPtr& value);
  ExprPtr KeyOf(const ExprPtr& value) const;
  PlanPtr BuildSet(const PlanPtr& input, const KeySet& set, const Assignments& calls) const;

  Columns input_;
  Exprs values_;
  BoundNodes nodes_;
  Assignments computed_;  // the keys that are not columns of the input
  std::vector<Key> keys_;
  ExprIndex places_;  // in keys_
  std::vector<KeySet> sets_ = {KeySet()};
  std::vector<Mask> masks_;
  Draws draws_;
};

}  // namespace firn::plan::binder
