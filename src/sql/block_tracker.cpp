#include "sql/block_tracker.h"

#include <algorithm>
#include <initializer_list>

namespace firn::sql {
namespace {

bool IsAmong(std::string_view token, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, token) != words.end();
}

}  // namespace

bool BlockTracker::Feed(std::string_view token) {
  if (place_ == Place::kAfterBegin && IsAmong(token, {"TRANSACTION", "WORK", "NAME"})) {
    place_ = Place::kAfterBeginWord;
    return false;
  }
  SettleKeyword(token);
  if (token == ";") {
    place_ = Place::kStart;
    parentheses_ = case_expressions_ = 0;
    return declaring_.empty();
  }
  if (token == "(") ++parentheses_;
  if (token == ")") --parentheses_;
  place_ = PlaceAfter(token);
  in_path_ = token == "." || token == ":";
  return false;
}

// Only the token after BEGIN or END says whether that opened or closed a block.
void BlockTracker::SettleKeyword(std::string_view token) {
  if (place_ == Place::kAfterBegin && token != ";") {
    declaring_.push_back(false);
    place_ = Place::kStart;
  } else if (place_ == Place::kAfterBeginWord && token.starts_with(':')) {
    declaring_.push_back(false);
  } else if (place_ == Place::kAfterEnd &&
             !IsAmong(token, {"IF", "FOR", "WHILE", "LOOP", "REPEAT"})) {
    declaring_.pop_back();
  }
}

BlockTracker::Place BlockTracker::PlaceAfter(std::string_view token) {
  switch (place_) {
    case Place::kStart:
      return !declaring_.empty() && declaring_.back() ? StartDeclaration(token) : Start(token);
    case Place::kAfterName:
      return token == "PROCEDURE" ? Place::kDefinition : Place::kRest;
    case Place::kCondition:
      return InCondition(token);
    case Place::kKind:
      if (IsAmong(token, {"OR", "REPLACE", "ALTER", "SECURE", "TEMP", "TEMPORARY"})) return place_;
      if (token == "ALERT") return Place::kCondition;
      return IsAmong(token, {"TASK", "PROCEDURE", "FUNCTION"}) ? Place::kDefinition : Place::kRest;
    case Place::kDefinition:
      return token == "AS" && parentheses_ == 0 ? Place::kAfterAs : place_;
    case Place::kAfterAs:
      return IsAmong(token, {"CALLER", "OWNER", "RESTRICTED", "USER"}) ? Place::kDefinition
                                                                       : Start(token);
    default:
      return Place::kRest;
  }
}

BlockTracker::Place BlockTracker::StartDeclaration(std::string_view token) {
  declaring_.back() = token != "BEGIN";
  return IsAmong(token, {"BEGIN", "DECLARE"}) ? Place::kStart : Place::kAfterName;
}

BlockTracker::Place BlockTracker::Start(std::string_view token) {
  if (token == "BEGIN") return Place::kAfterBegin;
  if (token == "DECLARE") {
    declaring_.push_back(true);
    return Place::kStart;
  }
  if (IsAmong(token, {"CREATE", "ALTER", "DEFINE"})) return Place::kKind;
  if (declaring_.empty()) return Place::kRest;
  if (token == "END") return Place::kAfterEnd;
  if (token == "CASE") declaring_.push_back(false);
  if (IsAmong(token, {"IF", "ELSEIF", "CASE", "WHEN", "WHILE", "FOR"})) return Place::kCondition;
  return IsAmong(token, {"ELSE", "LOOP", "REPEAT", "EXCEPTION"}) ? Place::kStart : Place::kRest;
}

BlockTracker::Place BlockTracker::InCondition(std::string_view token) {
  if (parentheses_ > 0 || in_path_) return Place::kCondition;
  if (token == "CASE") ++case_expressions_;
  if (token == "END") --case_expressions_;
  const bool ends = case_expressions_ == 0 && IsAmong(token, {"THEN", "DO", "LOOP"});
  return ends ? Place::kStart : Place::kCondition;
}

}  // namespace firn::sql
