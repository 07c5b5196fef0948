#include "project/jinja/rendered_file.h"

#include <algorithm>
#include <string_view>

#include "base/utf8.h"
#include "project/source/files.h"

namespace firn::project {
namespace {

size_t OffsetOfPosition(std::string_view text, Position position) {
  size_t start = 0;
  for (int line = 1; line < position.line; ++line) {
    const size_t end = text.find('\n', start);
    if (end == std::string_view::npos) return text.size();
    start = end + 1;
  }
  const std::string_view line = text.substr(start, text.find('\n', start) - start);
  return start + CharacterOffset(line, std::max(position.column, 1) - 1);
}

}  // namespace

SourceLine RenderedFile::Locate(Position position) const {
  if (pieces.empty() || !position.known()) return {path, position.line};
  const size_t offset = OffsetOfPosition(text, position);
  const auto after = std::ranges::upper_bound(pieces, offset, {}, &Piece::offset);
  const Piece& piece = after == pieces.begin() ? *after : *std::prev(after);
  const auto before = std::string_view(text).substr(piece.offset, offset - piece.offset);
  const int breaks = piece.literal ? static_cast<int>(std::ranges::count(before, '\n')) : 0;
  return {sources[piece.source], piece.line + breaks};
}

Error RenderedFile::AtSource(const Error& error) const {
  const SourceLine place = Locate(error.position());
  return FileError(place.path, place.line, error.cause(), error.code());
}

}  // namespace firn::project
