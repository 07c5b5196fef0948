#include <algorithm>

#include "base/utf8.h"
#include "project/jinja/builtins.h"
#include "project/jinja/operators.h"
#include "project/jinja/printing.h"
#include "project/jinja/strings.h"

namespace firn::project::jinja {
namespace {

const std::string& Separator(const Value& value) {
  if (value.AsString().empty()) throw Fault("the separator cannot be empty");
  return value.AsString();
}

// A negative `splits` means all.
Values SplitAtSpaces(std::string_view text, int64_t splits) {
  Values parts;
  for (text = StripLeft(text); !text.empty(); --splits) {
    size_t end = splits == 0 ? text.size() : 0;
    while (const auto next = DecodeUtf8(text.substr(end))) {
      if (IsSpace(next->code_point)) break;
      end += next->size;
    }
    Budget::Spend(2);
    parts.emplace_back(text.substr(0, end));
    text = StripLeft(text.substr(end));
  }
  return parts;
}

Values SplitText(std::string_view text, const Value& separator, int64_t splits) {
  if (separator.is_none()) return SplitAtSpaces(text, splits);
  const std::string& mark = Separator(separator);
  Values parts;
  for (size_t at = 0; splits != 0 && (at = FindText(text, mark)) != text.npos; --splits) {
    Budget::Spend(2);
    parts.emplace_back(text.substr(0, at));
    text.remove_prefix(at + mark.size());
  }
  parts.emplace_back(text);
  return parts;
}

Value Backwards(const Value& text) { return text.is_none() ? text : GetSlice(text, {}, {}, -1); }

Values SplitFromRight(const Value& text, const Value& separator, int64_t splits) {
  Values parts = SplitText(Backwards(text).AsString(), Backwards(separator), splits);
  std::ranges::reverse(parts);
  std::ranges::transform(parts, parts.begin(), Backwards);
  return parts;
}

template <bool kFromRight>
Value PartitionMethod(const Call& call) {
  Separator(call[0]);
  Values parts = kFromRight ? SplitFromRight(call.self, call[0], 1)
                            : SplitText(call.self.AsString(), call[0], 1);
  if (parts.size() == 2) return Value({parts[0], call[0], parts[1]}, SequenceKind::kTuple);
  parts.insert(kFromRight ? parts.begin() : parts.end(), 2, "");
  return Value(std::move(parts), SequenceKind::kTuple);
}

// The part between the optional second and third arguments.
Value Window(const Call& call) {
  const bool whole = call[1].is_none() && call[2].is_none();
  return whole ? call.self : GetSlice(call.self, call[1], call[2], {});
}

template <bool kFromRight, bool kRequired>
Value FindInString(const Call& call) {
  const Value window = Window(call);
  const size_t skipped = call[1].is_none() ? 0 : Length(GetSlice(call.self, {}, call[1], {}));
  const Value text = kFromRight ? Backwards(window) : window;
  const size_t at =
      FindText(text.AsString(), (kFromRight ? Backwards(call[0]) : call[0]).AsString());
  if (at == std::string::npos && kRequired)
    throw Fault(Represent(call[0]) + " is not in the string");
  if (at == std::string::npos) return -1;
  const size_t before = CharacterCount(std::string_view(text.AsString()).substr(0, at));
  return skipped + (kFromRight ? Length(text) - before - Length(call[0]) : before);
}

Value CountInString(const Call& call) {
  const Value text = Window(call);
  if (call[0].AsString().empty()) return Length(text) + 1;
  return SplitText(text.AsString(), call[0], -1).size() - 1;
}

template <bool kAtEnd>
Value AffixMethod(const Call& call) {
  const Value text = Window(call);
  const Values affixes = call[0].is_tuple() ? Items(call[0]) : Values(1, call[0]);
  return std::ranges::any_of(affixes, [&](const Value& affix) {
    const std::string& bytes = text.text()->bytes;
    return kAtEnd ? bytes.ends_with(affix.AsString()) : bytes.starts_with(affix.AsString());
  });
}

template <bool kAtEnd>
Value RemoveAffixMethod(const Call& call) {
  const std::string& text = call.self.AsString();
  const std::string& affix = call[0].AsString();
  if (!(kAtEnd ? text.ends_with(affix) : text.starts_with(affix))) return call.self;
  return text.substr(kAtEnd ? 0 : affix.size(), text.size() - affix.size());
}

std::string TitleCase(const Value& text) {
  std::string result;
  bool after_letter = false;
  for (const Value& character : Items(text)) {
    const std::string& c = character.AsString();
    result += after_letter ? Lower(c) : Capitalize(c);
    after_letter = Upper(c) != Lower(c);
  }
  return result;
}

Value SwapCaseMethod(const Call& call) {
  std::string result;
  for (const Value& c : Items(call.self))
    result += IsUpper(c.AsString()) ? Lower(c.AsString()) : Upper(c.AsString());
  return result;
}

Value ZeroFillMethod(const Call& call) {
  const std::string& text = call.self.AsString();
  const int sign = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
  return text.substr(0, sign) + Pad(text.substr(sign), call[0].AsIndex() - sign, '>', "0");
}

template <char kSide>
Value JustifyMethod(const Call& call) {
  return Pad(call.self.AsString(), call[0].AsIndex(), kSide, call.Or(1, " ").AsString());
}

template <auto kStrip>
Value StripMethod(const Call& call) {
  return kStrip(call.self.AsString(), call[0]);
}

template <auto kFunction>
Value WholeStringMethod(const Call& call) {
  return kFunction(call.self.AsString());
}

template <auto kClass>
Value AllCharactersMethod(const Call& call) {
  return IsTrue(call.self) && std::ranges::all_of(ToCodePoints(call.self.AsString()), kClass);
}

bool IsLetterOrDigit(char32_t c) { return IsLetter(c) || IsDigit(c); }

Value JoinMethod(const Call& call) {
  const Values items = Items(call[0]);
  for (const Value& item : items)
    if (!item.text()) item.FailToBe("a string to join");
  return Join(items, call.self.AsString());
}

}  // namespace

const Builtins& StringMethods() {
  static const Builtins methods = {
      {"upper", {}, WholeStringMethod<Upper>},
      {"lower", {}, WholeStringMethod<Lower>},
      {"capitalize", {}, WholeStringMethod<Capitalize>},
      {"casefold",
       {},
       [](const Call& call) -> Value { return Lower(Upper(call.self.AsString())); }},
      {"title", {}, [](const Call& call) -> Value { return TitleCase(call.self); }},
      {"swapcase", {}, SwapCaseMethod},
      {"strip", {"chars?"}, StripMethod<Strip>},
      {"lstrip", {"chars?"}, StripMethod<StripLeft>},
      {"rstrip", {"chars?"}, StripMethod<StripRight>},
      {"split",
       {"sep?", "maxsplit?"},
       [](const Call& call) {
         return Value(SplitText(call.self.AsString(), call[0], call.Or(1, -1).AsIndex()));
       }},
      {"rsplit",
       {"sep?", "maxsplit?"},
       [](const Call& call) {
         return Value(SplitFromRight(call.self, call[0], call.Or(1, -1).AsIndex()));
       }},
      {"splitlines",
       {"keepends?"},
       [](const Call& call) { return Value(SplitLines(call.self.AsString(), IsTrue(call[0]))); }},
      {"partition", {"sep"}, PartitionMethod<false>},
      {"rpartition", {"sep"}, PartitionMethod<true>},
      {"join", {"iterable"}, JoinMethod},
      {"replace",
       {"old", "new", "count?"},
       [](const Call& call) -> Value {
         return Replace(call.self.AsString(), call[0].AsString(), call[1].AsString(),
                        call.Or(2, -1).AsIndex());
       }},
      {"format",
       {"..."},
       [](const Call& call) -> Value { return FormatWithBraces(call.self.AsString(), call.rest); }},
      {"startswith", {"prefix", "start?", "end?"}, AffixMethod<false>},
      {"endswith", {"suffix", "start?", "end?"}, AffixMethod<true>},
      {"removeprefix", {"prefix"}, RemoveAffixMethod<false>},
      {"removesuffix", {"suffix"}, RemoveAffixMethod<true>},
      {"find", {"sub", "start?", "end?"}, FindInString<false, false>},
      {"rfind", {"sub", "start?", "end?"}, FindInString<true, false>},
      {"index", {"sub", "start?", "end?"}, FindInString<false, true>},
      {"rindex", {"sub", "start?", "end?"}, FindInString<true, true>},
      {"count", {"sub", "start?", "end?"}, CountInString},
      {"zfill", {"width"}, ZeroFillMethod},
      {"ljust", {"width", "fillchar?"}, JustifyMethod<'<'>},
      {"rjust", {"width", "fillchar?"}, JustifyMethod<'>'>},
      {"center",
       {"width", "fillchar?"},
       [](const Call& call) -> Value {
         return Center(call.self.AsString(), call[0].AsIndex(), call.Or(1, " ").AsString());
       }},
      {"isupper", {}, WholeStringMethod<IsUpper>},
      {"islower", {}, WholeStringMethod<IsLower>},
      {"isidentifier", {}, WholeStringMethod<IsIdentifier>},
      {"isdigit", {}, AllCharactersMethod<IsDigit>},
      {"isdecimal", {}, AllCharactersMethod<IsDigit>},
      {"isnumeric", {}, AllCharactersMethod<IsDigit>},
      {"isalpha", {}, AllCharactersMethod<IsLetter>},
      {"isalnum", {}, AllCharactersMethod<IsLetterOrDigit>},
      {"isspace", {}, AllCharactersMethod<IsSpace>},
  };
  return methods;
}

}  // namespace firn::project::jinja
