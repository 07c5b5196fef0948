#pragma once

#include <string_view>

#include "base/utf8.h"
#include "parser_fuzz/target.h"
#include "project/jinja/interpreter.h"

namespace firn::fuzz {

// Not through project::Render, which starts a thread each time.
inline void TryTemplate(std::string_view text, const project::Variables& variables) {
  // The whole budget would last a runaway loop a minute under the sanitizers.
  constexpr size_t kStepsLeft = 5000;
  project::jinja::Interpreter interpreter(variables, {});
  project::jinja::Budget::Spend(project::jinja::kMaxSteps - kStepsLeft);
  Accepts([&] {
    const project::RenderedFile file = interpreter.Render("main.sql", text);
    Require(IsValidUtf8(file.text), "rendered text is UTF-8");
    Require(file.Locate({2, 2}).path == "main.sql", "a place leads back to its file");
  });
}

}  // namespace firn::fuzz
