#include "delta/stream.h"

#include <algorithm>
#include <utility>

#include "base/overloaded.h"
#include "plan/build.h"
#include "plan/walk.h"

namespace firn::delta {
namespace {

using namespace plan;

Column NewId() { return NewColumn(Type::Counter()); }

template <typename Leaf>
Stream LeafWithId(const Plan& plan, Leaf leaf) {
  const Column id = NewId();
  return {MakePlan({std::move(leaf), {}, Concat(plan.columns, {id})}), {id}};
}

Stream Projected(Stream input, const Assignments& assignments, Columns identity) {
  PlanPtr plan = MakeProject(input.plan, assignments);
  return {std::move(plan), std::move(identity), {std::move(input)}};
}

// The branches share the identity columns, so that their number does not grow with the union.
Stream UnionStream(const Plan& plan, std::vector<Stream> inputs) {
  size_t width = 0;
  for (const Stream& input : inputs) width = std::max(width, input.identity.size());
  Stream stream{.identity = NewColumnsLike(Columns(width + 1, NewId()))};
  std::vector<PlanPtr> branches;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Columns ids = inputs[i].identity;
    Assignments values;
    for (const Column& column : plan.inputs[i]->columns) values.push_back(Assign(Ref(column)));
    values.push_back(Assign(Counter(static_cast<int64_t>(i))));
    values = Concat(std::move(values), Keep(ids));
    for (size_t slot = ids.size(); slot < width; ++slot) {
      values.push_back(Assign(Null(Type::Counter())));
    }
    branches.push_back(
        stream.inputs.emplace_back(Projected(std::move(inputs[i]), values, ids)).plan);
  }
  stream.plan = MakePlan({UnionAll{}, std::move(branches), Concat(plan.columns, stream.identity)});
  return stream;
}

Stream FlattenStream(const Plan& plan, Flatten flatten, Stream input) {
  const Column ordinal = NewId();
  flatten.parts.push_back(Flatten::Part::kOrdinal);
  return {MakeFlatten(input.plan, std::move(flatten), Concat(AddedColumns(plan), {ordinal})),
          Concat(input.identity, {ordinal}),
          {std::move(input)}};
}

// For the operators whose rows are identified by those of the inputs that they show.
Stream PassingStream(const PlanPtr& plan, std::vector<Stream> inputs) {
  std::vector<PlanPtr> plans;
  for (const Stream& input : inputs) plans.push_back(input.plan);
  Stream stream{WithInputs(plan, std::move(plans))};
  const ColumnSet shown = IdsOf(stream.plan->columns);
  for (const Stream& input : inputs) {
    if (!shown.contains(input.identity.front().id)) continue;
    stream.identity = Concat(std::move(stream.identity), input.identity);
  }
  stream.inputs = std::move(inputs);
  return stream;
}

}  // namespace

bool ContainsJoin(const Stream& stream) {
  return stream.plan->As<Join>() != nullptr || std::ranges::any_of(stream.inputs, ContainsJoin);
}

Stream MakeValueStream(const PlanPtr& plan) {
  Stream stream{plan};
  for (const PlanPtr& input : plan->inputs) stream.inputs.push_back(MakeValueStream(input));
  return stream;
}

Stream MakeStream(const PlanPtr& plan) {
  std::vector<Stream> inputs;
  for (const PlanPtr& input : plan->inputs) inputs.push_back(MakeStream(input));
  return std::visit(Overloaded{
                        [&](Scan scan) {
                          scan.fields.push_back(kRowIdField);
                          return LeafWithId(*plan, std::move(scan));
                        },
                        [&](Values values) {
                          int64_t number = 0;
                          for (Exprs& row : values.rows) row.push_back(Counter(number++));
                          return LeafWithId(*plan, std::move(values));
                        },
                        [&](const Generator&) {
                          const Assignment id = Assign(Ref(plan->columns[0]));
                          return Stream{MakeExtend(plan, {id}), {id.column}};
                        },
                        [&](const Project&) {
                          const Columns ids = inputs[0].identity;
                          return Projected(std::move(inputs[0]),
                                           Concat(AssignmentsOf(*plan), Keep(ids)), ids);
                        },
                        [&](const UnionAll&) { return UnionStream(*plan, std::move(inputs)); },
                        [&](const Flatten& flatten) {
                          return FlattenStream(*plan, flatten, std::move(inputs[0]));
                        },
                        [&](const auto&) { return PassingStream(plan, std::move(inputs)); },
                    },
                    plan->node);
}

}  // namespace firn::delta
