#include "project/jinja/printing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/utf8.h"
#include "project/jinja/strings.h"

namespace firn::project::jinja {
namespace {

std::string PrintReal(double value) {
  if (std::isnan(value)) return "nan";
  std::string text = fmt::to_string(value);
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

// The letter after the backslash, for those of `characters` that have one.
char EscapeLetter(char32_t c, std::u32string_view characters) {
  if (characters.find(c) == std::u32string_view::npos) return 0;
  return std::string_view("\\\"'nrtbf")[std::u32string_view(U"\\\"'\n\r\t\b\f").find(c)];
}

void AppendQuoted(std::string_view text, std::string& out) {
  const bool doubled = text.find('\'') != text.npos && text.find('"') == text.npos;
  out += doubled ? '"' : '\'';
  for (const char32_t c : ToCodePoints(text)) {
    const auto code = static_cast<uint32_t>(c);
    if (const char letter = EscapeLetter(c, doubled ? U"\\\n\r\t" : U"\\'\n\r\t")) {
      out += {'\\', letter};
    } else if (c < 0x20 || (c >= 0x7F && c <= 0xA0) || c == 0xAD) {
      out += fmt::format("\\x{:02x}", code);
    } else {
      out += c > 0xFF && IsSpace(c) ? fmt::format("\\u{:04x}", code) : EncodeUtf8(c);
    }
  }
  out += doubled ? '"' : '\'';
}

void AppendRepresentation(const Value& value, std::string& out) {
  const Descent descent;
  CheckTextSize(out.size());
  if (value.text()) return AppendQuoted(value.AsString(), out);
  const char* separator = "";
  if (value.is_list() || value.is_tuple()) {
    out += value.is_list() ? '[' : '(';
    for (const Value& item : value.sequence()->items) {
      out += std::exchange(separator, ", ");
      AppendRepresentation(item, out);
    }
    out += value.is_list() ? "]" : Length(value) == 1 ? ",)" : ")";
  } else if (value.dictionary()) {
    out += '{';
    for (const auto& [key, item] : value.dictionary()->entries()) {
      out += std::exchange(separator, ", ");
      AppendRepresentation(key, out);
      out += ": ";
      AppendRepresentation(item, out);
    }
    out += '}';
  } else {
    value.CheckDefined();
    out += Print(value);
  }
}

class JsonWriter {
 public:
  explicit JsonWriter(const std::optional<std::string>& indent) : indent_(indent) {}

  std::string Take() { return std::move(out_); }

  void Write(const Value& value, int level) {
    const Descent descent;
    if (value.text()) return WriteString(value.AsString());
    if (value.dictionary()) return WriteObject(value.dictionary()->entries(), level);
    if (value.is_list() || value.is_tuple()) return WriteArray(value.sequence()->items, level);
    out_ += Scalar(value);
  }

 private:
  static std::string Scalar(const Value& value) {
    if (value.is_none()) return "null";
    if (value.boolean()) return *value.boolean() ? "true" : "false";
    if (!value.is_number()) value.FailToBe("a value that JSON can hold");
    if (std::isfinite(value.AsReal())) return Print(value);
    return std::isnan(value.AsReal()) ? "NaN" : value.AsReal() < 0 ? "-Infinity" : "Infinity";
  }

  void WriteString(std::string_view text) {
    out_ += '"';
    for (const char32_t c : ToCodePoints(text)) {
      const auto code = static_cast<uint32_t>(c);
      if (const char letter = EscapeLetter(c, U"\\\"\n\r\t\b\f")) {
        out_ += {'\\', letter};
      } else if (c > 0xFFFF) {
        out_ += fmt::format("\\u{:04x}\\u{:04x}", 0xD7C0 + (code >> 10), 0xDC00 + (code & 0x3FF));
      } else if (c < 0x20 || c >= 0x7F || c == '<' || c == '>' || c == '&' || c == '\'') {
        out_ += fmt::format("\\u{:04x}", code);
      } else {
        out_ += static_cast<char>(c);
      }
      CheckTextSize(out_.size());
    }
    out_ += '"';
  }

  void StartLine(int level) {
    if (indent_) out_ += '\n' + Repeat(*indent_, level);
    CheckTextSize(out_.size());
  }

  void StartItem(size_t index, int level) {
    if (index > 0) out_ += indent_ ? "," : ", ";
    StartLine(level + 1);
  }

  void WriteArray(const Values& items, int level) {
    out_ += '[';
    for (size_t i = 0; i < items.size(); ++i) {
      StartItem(i, level);
      Write(items[i], level + 1);
    }
    if (!items.empty()) StartLine(level);
    out_ += ']';
  }

  void WriteObject(Dictionary::Entries entries, int level) {
    std::ranges::stable_sort(entries, Less, &std::pair<Value, Value>::first);
    out_ += '{';
    for (size_t i = 0; i < entries.size(); ++i) {
      const auto& [key, value] = entries[i];
      StartItem(i, level);
      WriteString(key.text() ? key.AsString() : Scalar(key));
      out_ += ": ";
      Write(value, level + 1);
    }
    if (!entries.empty()) StartLine(level);
    out_ += '}';
  }

  const std::optional<std::string>& indent_;
  std::string out_;
};

}  // namespace

std::string Print(const Value& value) {
  if (value.text()) return value.AsString();
  if (value.integer()) return fmt::format("{}", *value.integer());
  if (value.real()) return PrintReal(*value.real());
  if (value.boolean()) return *value.boolean() ? "True" : "False";
  if (value.is_none()) return "None";
  if (value.is_list() || value.is_tuple() || value.dictionary()) return Represent(value);
  if (value.undefined() && !value.undefined()->strict) return "";
  value.CheckDefined();
  const char* advice = value.sequence()               ? "; add | list or | join"
                       : value.object()->IsCallable() ? "; call it with ()"
                                                      : "";
  throw Fault(fmt::format("{} cannot be printed{}", value.TypeName(), advice));
}

std::string Represent(const Value& value) {
  std::string out;
  AppendRepresentation(value, out);
  return out;
}

std::string ToJson(const Value& value, const std::optional<std::string>& indent) {
  JsonWriter writer(indent);
  writer.Write(value, 0);
  return writer.Take();
}

}  // namespace firn::project::jinja
