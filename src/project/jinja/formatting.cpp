#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "base/utf8.h"
#include "project/jinja/operators.h"
#include "project/jinja/printing.h"
#include "project/jinja/strings.h"

namespace firn::project::jinja {
namespace {

// How one value is laid out, in either style of pattern.
struct Layout {
  std::string fill = " ";
  char side = 0;  // as for Pad, or '=' to fill after the sign
  char sign = 0;
  bool alternate = false;
  int64_t width = 0;
  char grouping = 0;
  int64_t precision = -1;
  char type = 0;
};

// Takes the first character of `text` if it is one of `choices`.
char TakeOneOf(std::string_view& text, std::string_view choices) {
  if (text.empty() || choices.find(text[0]) == choices.npos) return 0;
  return std::exchange(text, text.substr(1))[0];
}

int64_t TakeCount(std::string_view& text) {
  int64_t count = 0;
  while (const char digit = TakeOneOf(text, "0123456789")) {
    count = count * 10 + (digit - '0');
    CheckTextSize(count);
  }
  return count;
}

bool IsIntegerType(char type) { return std::string_view("dboxX").find(type) != std::string::npos; }

std::string IntegerDigits(Integer value, const Layout& layout) {
  const Integer size = CheckedMultiply(value, value < 0 ? -1 : 1);
  const std::string digits = fmt::format(fmt::runtime(std::string("{:") + layout.type + "}"), size);
  return Pad(digits, layout.precision, '>', "0");
}

std::string RealDigits(double size, const Layout& layout) {
  constexpr int64_t kMaxPrecision = 1000;
  if (layout.precision > kMaxPrecision) throw Fault("the precision is too large");
  if (layout.type == 0 && layout.precision < 0) return Print(size);
  const int precision = layout.precision < 0 ? 6 : static_cast<int>(layout.precision);
  const auto print = [&](char type, double value, int digits) {
    const std::string pattern = fmt::format("%{}.*{}", layout.alternate ? "#" : "", type);
    std::string text(kMaxPrecision * 2, '\0');
    text.resize(std::snprintf(text.data(), text.size(), pattern.c_str(), digits, value));
    return text;
  };
  if (layout.type == '%') return print('f', size * 100, precision) + '%';
  if (layout.type != 0) return print(layout.type, size, precision);
  const std::string general = print('g', size, precision);
  if (general.find_first_of(".en") != std::string::npos) return general;
  if (std::ssize(general) < precision) return general + ".0";
  const std::string scientific = print('e', size, std::max(precision - 1, 0));
  const size_t exponent = scientific.find('e');
  return std::string(StripRight(StripRight(scientific.substr(0, exponent), "0"), ".")) +
         scientific.substr(exponent);
}

// `width` is what leading zeros should fill.
std::string Grouped(const std::string& digits, const Layout& layout, int64_t width) {
  const bool decimal = layout.type == 'd' || !IsIntegerType(layout.type);
  const size_t whole =
      decimal ? std::min(digits.find_first_not_of("0123456789"), digits.size()) : digits.size();
  std::string reversed(digits.rbegin(), digits.rend() - static_cast<ptrdiff_t>(whole));
  for (size_t i = 0; i < whole || std::ssize(reversed) < width; ++i) {
    if (i > 0 && i % (decimal ? 3 : 4) == 0) reversed += layout.grouping;
    reversed += i < whole ? digits[whole - 1 - i] : '0';
  }
  return {reversed.rbegin(), reversed.rend()};
}

std::string LayOutNumber(const Value& number, const Layout& layout) {
  const bool whole = IsIntegerType(layout.type);
  std::string digits = whole ? IntegerDigits(number.AsInteger(), layout)
                             : RealDigits(std::abs(number.AsReal()), layout);
  std::string lead;
  if (std::signbit(number.AsReal()) && !std::isnan(number.AsReal())) lead = "-";
  if (lead.empty() && (layout.sign == '+' || layout.sign == ' ')) lead = layout.sign;
  if (layout.alternate && whole && layout.type != 'd') lead += {'0', layout.type};
  const int64_t after_lead = layout.width - std::ssize(lead);
  if (layout.grouping != 0)
    digits = Grouped(digits, layout, layout.side == '=' && layout.fill == "0" ? after_lead : 0);
  if (layout.side == '=') return lead + Pad(digits, after_lead, '>', layout.fill);
  return Pad(lead + digits, layout.width, layout.side != 0 ? layout.side : '>', layout.fill);
}

std::string LayOutText(std::string_view text, const Layout& layout, char usual_side) {
  if (layout.precision >= 0) text = text.substr(0, CharacterOffset(text, layout.precision));
  if (layout.side == '=') return Pad(text, layout.width, usual_side);
  return Pad(text, layout.width, layout.side != 0 ? layout.side : usual_side, layout.fill);
}

std::string CharacterOf(const Value& value) {
  if (value.text() && Length(value) == 1) return value.AsString();
  const int64_t code = value.AsIndex();
  if (code < 0 || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
    throw Fault(fmt::format("{} is not the code of a character", code));
  return EncodeUtf8(static_cast<char32_t>(code));
}

class PercentFormatter {
 public:
  PercentFormatter(std::string_view pattern, const Value& values)
      : rest_(pattern),
        whole_(values),
        values_(values.is_tuple() ? Items(values) : Values(1, values)) {}

  std::string Run() {
    std::string out;
    for (size_t at = rest_.find('%'); at != rest_.npos; at = rest_.find('%')) {
      out += rest_.substr(0, at);
      rest_.remove_prefix(at + 1);
      out += TakeOneOf(rest_, "%") ? "%" : Field();
      Budget::Spend();
      CheckTextSize(out.size());
    }
    if (used_ < values_.size() && !whole_.dictionary() && !whole_.is_list())
      throw Fault("the format has fewer fields than there are values");
    return out.append(rest_);
  }

 private:
  const Value& NextValue() {
    if (used_ == values_.size()) throw Fault("the format has more fields than there are values");
    return values_[used_++];
  }

  Value NamedValue() {
    const size_t end = rest_.find(')');
    if (end == rest_.npos) throw Fault("the format lacks a ')'");
    if (!whole_.dictionary()) whole_.FailToBe("a dictionary for named fields");
    Value value = GetItem(whole_, rest_.substr(0, end));
    rest_.remove_prefix(end + 1);
    return value;
  }

  int64_t Count() { return TakeOneOf(rest_, "*") ? NextValue().AsIndex() : TakeCount(rest_); }

  Layout ReadLayout() {
    Layout layout;
    while (const char flag = TakeOneOf(rest_, "-+ #0")) {
      if (flag == '-' || (flag == '0' && layout.side == 0)) layout.side = flag == '-' ? '<' : '=';
      if (flag == '+' || (flag == ' ' && layout.sign == 0)) layout.sign = flag;
      layout.alternate |= flag == '#';
    }
    layout.width = Count();
    if (layout.width < 0) layout.side = '<';
    layout.width = std::abs(layout.width);
    if (layout.side == '=') layout.fill = "0";
    if (TakeOneOf(rest_, ".")) layout.precision = std::max<int64_t>(Count(), 0);
    TakeOneOf(rest_, "hlL");
    layout.type = TakeOneOf(rest_, "srcdiuoxXeEfFgG");
    if (layout.type == 0) throw Fault("the format has an unknown field; write %% for a % sign");
    if (layout.type == 'i' || layout.type == 'u') layout.type = 'd';
    return layout;
  }

  std::string Field() {
    const auto named = TakeOneOf(rest_, "(") ? std::optional(NamedValue()) : std::nullopt;
    const Layout layout = ReadLayout();
    const Value& value = named ? *named : NextValue();
    if (layout.type == 's') return LayOutText(Print(value), layout, '>');
    if (layout.type == 'r') return LayOutText(Represent(value), layout, '>');
    if (layout.type == 'c') return LayOutText(CharacterOf(value), layout, '>');
    if (layout.type == 'd' && value.real()) return LayOutNumber(Truncate(*value.real()), layout);
    return LayOutNumber(value, layout);
  }

  std::string_view rest_;
  const Value& whole_;
  Values values_;
  size_t used_ = 0;
};

Layout ReadBraceLayout(std::string_view text, bool for_number) {
  const std::string_view whole = text;
  Layout layout;
  const size_t second = CharacterOffset(text, 1);
  const bool has_fill = text.find_first_of("<>^=", second) == second;
  if (has_fill) layout.fill = std::exchange(text, text.substr(second)).substr(0, second);
  layout.side = TakeOneOf(text, "<>^=");
  layout.sign = TakeOneOf(text, "+- ");
  layout.alternate = TakeOneOf(text, "#") != 0;
  if (!has_fill && TakeOneOf(text, "0")) {
    layout.fill = "0";
    if (layout.side == 0 && for_number) layout.side = '=';
  }
  layout.width = TakeCount(text);
  layout.grouping = TakeOneOf(text, ",_");
  if (TakeOneOf(text, ".")) layout.precision = TakeCount(text);
  layout.type = TakeOneOf(text, for_number ? "dboxXeEfFgG%" : "s");
  if (!text.empty() || (!for_number && (layout.sign != 0 || layout.grouping != 0))) {
    throw Fault(
        fmt::format("'{}' is not a format for {}", whole, for_number ? "a number" : "a string"));
  }
  return layout;
}

std::string LayOutInBraces(const Value& value, std::string_view layout_text) {
  if (layout_text.empty()) return Print(value);
  Layout layout = ReadBraceLayout(layout_text, value.is_number());
  if (!value.is_number()) return LayOutText(value.AsString(), layout, '<');
  if (layout.type == 0 && value.is_whole()) layout.type = 'd';
  if (IsIntegerType(layout.type) && layout.precision >= 0)
    throw Fault("the format of an integer cannot have a precision");
  return LayOutNumber(value, layout);
}

class BraceFormatter {
 public:
  explicit BraceFormatter(const Arguments& arguments) : arguments_(arguments) {}

  std::string Run(std::string_view rest) {
    const Descent descent;
    std::string out;
    for (size_t at = rest.find_first_of("{}"); at != rest.npos; at = rest.find_first_of("{}")) {
      out += rest.substr(0, at);
      const std::string_view brace = rest.substr(at, 1);
      rest.remove_prefix(at + 1);
      if (TakeOneOf(rest, brace)) {
        out += brace;
        continue;
      }
      const size_t end = brace == "{" ? FieldEnd(rest) : rest.npos;
      if (end == rest.npos) throw Fault("the format has a lone brace; double it to print it");
      out += Field(rest.substr(0, end));
      rest.remove_prefix(end + 1);
      CheckTextSize(out.size());
    }
    return out.append(rest);
  }

 private:
  static size_t FieldEnd(std::string_view text) {
    for (size_t i = 0, open = 1; i < text.size(); ++i) {
      if (text[i] == '{') ++open;
      if (text[i] == '}' && --open == 0) return i;
    }
    return text.npos;
  }

  static std::string_view TakeUntil(std::string_view& text, std::string_view ends) {
    const size_t end = std::min(text.find_first_of(ends), text.size());
    return std::exchange(text, text.substr(end)).substr(0, end);
  }

  Value Argument(std::string_view name) {
    for (const auto& [keyword, value] : arguments_.keywords)
      if (keyword == name) return value;
    const std::optional<Integer> index = name.empty() ? Integer{used_++} : ParseInteger(name, 10);
    if (!index || *index < 0 || *index >= std::ssize(arguments_.positional))
      throw Fault(fmt::format("there is no value for the format's field {{{}}}", name));
    return arguments_.positional[static_cast<size_t>(*index)];
  }

  std::string Field(std::string_view text) {
    Value value = Argument(TakeUntil(text, ".[!:"));
    while (const char step = TakeOneOf(text, ".[")) {
      const std::string_view key = TakeUntil(text, step == '[' ? "]" : ".[!:");
      TakeOneOf(text, "]");
      const std::optional<Integer> index = ParseInteger(key, 10);
      value = GetItem(value, index ? Value(*index) : Value(key));
    }
    if (TakeOneOf(text, "!"))
      value = TakeOneOf(text, "sr") == 's' ? Print(value) : Represent(value);
    if (!text.empty() && !TakeOneOf(text, ":")) throw Fault("the format has a malformed field");
    return LayOutInBraces(value, Run(text));
  }

  const Arguments& arguments_;
  size_t used_ = 0;
};

}  // namespace

std::string FormatWithPercent(std::string_view pattern, const Value& values) {
  return PercentFormatter(pattern, values).Run();
}

std::string FormatWithBraces(std::string_view pattern, const Arguments& arguments) {
  return BraceFormatter(arguments).Run(pattern);
}

}  // namespace firn::project::jinja
