#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "plan/bind.h"
#include "plan/binder/extent.h"
#include "plan/functions/conversion.h"

namespace firn::plan::binder {

// What all parts of one statement share while it is bound.
class Binder {
 public:
  explicit Binder(const BindContext& context) : context_(context) {}

  const BindContext& context() const { return context_; }
  const catalog::Catalog& catalog() const { return context_.catalog; }
  Environment& environment() const { return context_.environment; }
  const Conventions& conventions() const { return context_.conventions; }
  const std::string& time_zone() const { return conventions().time_zone; }

  // What the names in a view or function resolve against.
  catalog::SearchPath PathOf(const catalog::Object& definition) const;

  // Conversions and scalar functions under the statement's conventions.
  ExprPtr Convert(const ExprPtr& value, Type to, Position position) const;
  ExprPtr Apply(std::string_view function, Exprs args, Position position) const;

  // Views, CTEs and aliases are expanded at each use, so a short text can stand for a huge plan.
  // Spend counts expression nodes, and throws when a statement has had too many.
  void Spend(int64_t steps, Position position);
  int64_t spent() const { return spent_; }

  // Binding may share one part many times over. These throw if the whole would be too large or too
  // deep for the passes that follow.
  void CheckExtent(const ExprPtr& expr, Position position);
  void CheckExtent(const PlanPtr& plan, Position position);

  // One level of recursion, for as long as it lives. Throws when there are too many.
  class Level {
   public:
    Level(Binder& binder, Position position);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { --binder_.depth_; }

    bool is_outermost() const { return binder_.depth_ == 1; }

   private:
    Binder& binder_;
  };

  void NoteSource(catalog::ObjectId id, bool direct);
  const std::vector<catalog::ObjectId>& direct_sources() const { return direct_sources_; }
  const std::vector<catalog::ObjectId>& all_sources() const { return all_sources_; }

  // Where the parsed body of a function is kept for one call of it, until the statement is bound.
  // Draws are told apart by the addresses of their calls, so each call needs a tree of its own.
  std::shared_ptr<const sql::Expr>& BodyFor(const void* call, catalog::ObjectId function) {
    return bodies_[{call, function}];
  }

  // How many parameters the lambdas around the place that is being bound have.
  int lambda_parameters = 0;

  int64_t NewRecursionId() { return ++recursions_; }

 private:
  const BindContext& context_;
  std::map<std::pair<const void*, catalog::ObjectId>, std::shared_ptr<const sql::Expr>> bodies_;
  ExtentMeter meter_;
  int depth_ = 0;
  int64_t spent_ = 0;
  int64_t recursions_ = 0;
  std::vector<catalog::ObjectId> direct_sources_;
  std::vector<catalog::ObjectId> all_sources_;
};

}  // namespace firn::plan::binder
