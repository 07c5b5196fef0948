#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "project/jinja/value.h"

// Python's operations on strings, which count characters and not bytes.
namespace firn::project::jinja {

bool IsSpace(char32_t c);
bool IsLetter(char32_t c);
inline bool IsDigit(char32_t c) { return c >= '0' && c <= '9'; }
inline bool IsWordCharacter(char32_t c) { return c == '_' || IsDigit(c) || IsLetter(c); }
bool IsIdentifier(std::string_view text);

std::string Upper(std::string_view text);
std::string Lower(std::string_view text);
std::string Capitalize(std::string_view text);
bool IsUpper(std::string_view text);
bool IsLower(std::string_view text);

// Without `characters` these strip white space.
std::string_view StripLeft(std::string_view text, const Value& characters = {});
std::string_view StripRight(std::string_view text, const Value& characters = {});
std::string_view Strip(std::string_view text, const Value& characters = {});

// As std::string_view::find, but in linear time.
size_t FindText(std::string_view text, std::string_view part, size_t from = 0);
std::string Repeat(std::string_view text, int64_t count);
// A negative `count` means all.
std::string Replace(std::string_view text, std::string_view old, std::string_view with,
                    int64_t count);
Values SplitLines(std::string_view text, bool keep_ends);
// Of the items as they print.
std::string Join(const Values& items, std::string_view separator);

// `side` is where the text goes: '<', '>' or '^'.
std::string Pad(std::string_view text, int64_t width, char side, std::string_view fill = " ");
// Differs from '^' in where an odd character of padding goes.
std::string Center(std::string_view text, int64_t width, std::string_view fill = " ");

// Python's int() and float(). Base 0 goes by the prefix.
std::optional<Integer> ParseInteger(std::string_view text, int base);
std::optional<double> ParseReal(std::string_view text);

}  // namespace firn::project::jinja
