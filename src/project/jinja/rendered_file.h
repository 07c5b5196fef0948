#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/error.h"

namespace firn::project {

struct SourceLine {
  std::string path;
  int line = 0;

  bool operator==(const SourceLine&) const = default;
};

struct RenderedFile {
  // The text from `offset` up to the next piece starts at `line` of sources[source].
  struct Piece {
    size_t offset = 0;
    int source = 0;
    int line = 0;
    bool literal = false;  // copied from the source, so that its line breaks are the source's
  };

  std::string path;
  std::string text;
  std::vector<std::string> sources;
  std::vector<Piece> pieces;

  // Where a place in `text` was written, which may be in a macro file. Without pieces, as for
  // text that was rendered earlier and stored, it is that line of `path`.
  SourceLine Locate(Position position) const;
  // An error at a place in `text`, as "path:line: cause" with the same code.
  Error AtSource(const Error& error) const;
};

}  // namespace firn::project
