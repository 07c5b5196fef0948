#include <initializer_list>

#include "base/json/json.h"
#include "plan/build.h"
#include "plan/functions/families.h"

namespace firn::plan {
namespace {

using json::Kind;

ExprPtr Container(const CallSite& site) {
  const Type type = site.args[0]->type;
  if (!type.IsSemiStructured() && !type.Is(TypeKind::kNull)) throw WrongArgumentTypes(site);
  return type.IsSemiStructured() ? site.args[0] : Null(kVariant);
}

ExprPtr LowerGet(const CallSite& site) {
  const Type key = site.args[1]->type;
  if (key.IsNumeric()) {
    return MakeCall("get_element", kVariant, {Container(site), Arg(site, 1, kInteger)});
  }
  if (key == kVariant) return MakeCall("get_part", kVariant, {Container(site), site.args[1]});
  return MakeCall("get_field", kVariant, {Container(site), Arg(site, 1, kText)});
}

Lowering ObjectConstructor(bool keeps_nulls) {
  return [=](const CallSite& site) {
    if (site.args.size() % 2 != 0) {
      throw Error(ErrorCode::kArgumentCount, site.name + " needs a value for each key");
    }
    Exprs args = {Bool(keeps_nulls)};
    for (size_t i = 0; i < site.args.size(); ++i) {
      args.push_back(Arg(site, i, i % 2 == 0 ? kText : kVariant));
    }
    return MakeCall("make_object", kObject, std::move(args));
  };
}

Lowering Selection(bool keeps_named) {
  return [=](const CallSite& site) {
    const bool has_array = site.args.size() == 2 && site.args[1]->type == kArray;
    const ExprPtr keys = has_array ? site.args[1] : Apply(site, "[]", ArgsFrom(site, 1));
    return MakeCall("object_select", kObject, {Arg(site, 0, kObject), keys, Bool(keeps_named)});
  };
}

ExprPtr LowerGetPath(const CallSite& site) {
  return MakeCall("get_path", kVariant, {Container(site), Arg(site, 1, kText)});
}

ExprPtr LowerExtractPathText(const CallSite& site) {
  const ExprPtr& source = site.args[0];
  const ExprPtr value =
      source->type.IsSemiStructured() ? source : Apply(site, "PARSE_JSON", {source});
  return Coerce(site, Apply(site, "GET_PATH", {value, site.args[1]}), kText);
}

Lowering Parser(std::string_view op) {
  return [=](const CallSite& site) {
    const std::string mode = site.args.size() > 1 ? ConstantText(site, 1) : "s";
    if (mode != "s" && mode != "d") {
      throw Error(ErrorCode::kInvalidValue,
                  "the parameter of " + site.name + " must be 'd' or 's'");
    }
    return MakeCall(std::string(op) + (mode == "d" ? "_keeping_last" : ""), kVariant,
                    {Cast(site.args[0], kText, CastMode::kExplicit, site.conventions)});
  };
}

ExprPtr LowerStripNullValue(const CallSite& site) {
  return MakeCall("null_if", kVariant,
                  {Arg(site, 0, kVariant), Constant(kVariant, std::string(json::kNull))});
}

ExprPtr KindBits(std::initializer_list<Kind> kinds) {
  int64_t bits = 0;
  for (const Kind kind : kinds) bits |= int64_t{1} << static_cast<int>(kind);
  return Counter(bits);
}

Function Test(Names names, const ExprPtr& kinds) {
  return {std::move(names), "(variant)", 1, 1, [=](const CallSite& site) {
            return MakeCall("variant_is", kBoolean, {Arg(site, 0, kVariant), kinds});
          }};
}

ExprPtr IfOfKind(const CallSite& site, const ExprPtr& kinds) {
  return MakeCall("variant_if", kVariant, {Arg(site, 0, kVariant), kinds});
}

Function Extractor(Names names, const ExprPtr& kinds, Type type) {
  return {std::move(names), "(variant)", 1, 1,
          [=](const CallSite& site) { return Coerce(site, IfOfKind(site, kinds), type); }};
}

ExprPtr LowerAsDecimal(const CallSite& site) {
  const ExprPtr number = IfOfKind(site, KindBits({Kind::kInteger, Kind::kDecimal}));
  return Apply(site, "TO_NUMBER", Concat({number}, ArgsFrom(site, 1)));
}

}  // namespace

Functions SemiStructuredFunctions() {
  const ExprPtr numbers = KindBits({Kind::kInteger, Kind::kDecimal, Kind::kDouble});
  return {
      {{"PARSE_JSON"}, "(text [, 'd' | 's'])", 1, 2, Parser("parse_json")},
      {{"TRY_PARSE_JSON"}, "(text [, 'd' | 's'])", 1, 2, Parser("try_parse_json")},
      Primitive({"CHECK_JSON"}, "(text)", "check_json", kText, {kText}),
      Primitive({"TO_JSON"}, "(variant)", "variant_to_json", kText, {kVariant}),
      Primitive({"TO_TYPED_JSON"}, "(variant)", "typed_json", kText, {kVariant}),
      Primitive({"PARSE_TYPED_JSON"}, "(text)", "parse_typed_json", kVariant, {kText}),
      {{"GET"}, "(variant, key | index)", 2, 2, LowerGet},
      Primitive({"GET_IGNORE_CASE"}, "(variant, key)", "get_ignoring_case", kVariant,
                {kVariant, kText}),
      {{"GET_PATH"}, "(variant, path)", 2, 2, LowerGetPath},
      {{"JSON_EXTRACT_PATH_TEXT"}, "(text, path)", 2, 2, LowerExtractPathText},
      {{"STRIP_NULL_VALUE"}, "(variant)", 1, 1, LowerStripNullValue},
      {{"OBJECT_CONSTRUCT", "{}"}, "([key, value, ...])", 0, kAnyNumber, ObjectConstructor(false)},
      {{"OBJECT_CONSTRUCT_KEEP_NULL"},
       "([key, value, ...])",
       0,
       kAnyNumber,
       ObjectConstructor(true)},
      Primitive({"OBJECT_KEYS"}, "(object)", "object_keys", kArray, {kObject}),
      Primitive({"OBJECT_INSERT"}, "(object, key, value [, update])", "object_insert", kObject,
                {kObject, kText, kVariant, Bool(false)}),
      {{"OBJECT_DELETE"}, "(object, key, ...)", 2, kAnyNumber, Selection(false)},
      {{"OBJECT_PICK"}, "(object, key, ... | keys)", 2, kAnyNumber, Selection(true)},
      Primitive({"TYPEOF"}, "(variant)", "variant_type", kText, {kVariant}),
      {{"SYSTEM$TYPEOF"},
       "(value)",
       1,
       1,
       [](const CallSite& site) { return Text(ToString(site.args[0]->type)); }},
      Test({"IS_NULL_VALUE"}, KindBits({Kind::kNull})),
      Test({"IS_BOOLEAN"}, KindBits({Kind::kBoolean})),
      Test({"IS_INTEGER"}, KindBits({Kind::kInteger})),
      Test({"IS_DECIMAL"}, KindBits({Kind::kInteger, Kind::kDecimal})),
      Test({"IS_DOUBLE", "IS_REAL"}, numbers),
      Test({"IS_VARCHAR", "IS_CHAR"}, KindBits({Kind::kString})),
      Test({"IS_DATE", "IS_DATE_VALUE"}, KindBits({Kind::kDate})),
      Test({"IS_TIME"}, KindBits({Kind::kTime})),
      Test({"IS_TIMESTAMP_NTZ"}, KindBits({Kind::kTimestampNtz})),
      Test({"IS_TIMESTAMP_LTZ"}, KindBits({Kind::kTimestampLtz})),
      Test({"IS_TIMESTAMP_TZ"}, KindBits({Kind::kTimestampTz})),
      Test({"IS_BINARY"}, KindBits({Kind::kBinary})),
      Test({"IS_ARRAY"}, KindBits({Kind::kArray})),
      Test({"IS_OBJECT"}, KindBits({Kind::kObject})),
      Extractor({"AS_BOOLEAN"}, KindBits({Kind::kBoolean}), kBoolean),
      Extractor({"AS_INTEGER"}, KindBits({Kind::kInteger}), kInteger),
      {{"AS_DECIMAL", "AS_NUMBER"}, "(variant [, precision [, scale]])", 1, 3, LowerAsDecimal},
      Extractor({"AS_DOUBLE", "AS_REAL"}, numbers, kFloat),
      Extractor({"AS_VARCHAR", "AS_CHAR"}, KindBits({Kind::kString}), kText),
      Extractor({"AS_DATE"}, KindBits({Kind::kDate}), Type::Date()),
      Extractor({"AS_TIME"}, KindBits({Kind::kTime}), Type::Time()),
      Extractor({"AS_TIMESTAMP_NTZ"}, KindBits({Kind::kTimestampNtz}), Type::TimestampNtz()),
      Extractor({"AS_TIMESTAMP_LTZ"}, KindBits({Kind::kTimestampLtz}), Type::TimestampLtz()),
      Extractor({"AS_TIMESTAMP_TZ"}, KindBits({Kind::kTimestampTz}), Type::TimestampTz()),
      Extractor({"AS_BINARY"}, KindBits({Kind::kBinary}), Type::Binary()),
      Extractor({"AS_ARRAY"}, KindBits({Kind::kArray}), kArray),
      Extractor({"AS_OBJECT"}, KindBits({Kind::kObject}), kObject),
  };
}

}  // namespace firn::plan
