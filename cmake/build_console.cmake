# Builds the folder WEB from its files INPUTS, and writes SOURCE, which has the assembler include
# the results. Builds are kept in the user's cache by the hash of their inputs, so that npm runs
# once for each version of the console, however many build folders there are.
cmake_minimum_required(VERSION 3.25)

foreach(input IN LISTS INPUTS)
  file(SHA256 ${input} hash)
  cmake_path(RELATIVE_PATH input BASE_DIRECTORY ${WEB})
  string(APPEND hashes "${input} ${hash}\n")
endforeach()
string(SHA256 version "${hashes}")

set(cache $ENV{XDG_CACHE_HOME})
if(NOT cache)
  set(cache $ENV{HOME}/.cache)
endif()
set(built ${cache}/firn/console/${version})

if(NOT EXISTS ${built})
  find_program(NPM npm REQUIRED)
  if(${WEB}/package-lock.json IS_NEWER_THAN ${WEB}/node_modules/.package-lock.json)
    execute_process(COMMAND ${NPM} ci --prefer-offline WORKING_DIRECTORY ${WEB}
                    COMMAND_ERROR_IS_FATAL ANY)
  endif()
  string(RANDOM suffix)
  set(work ${built}-${suffix})
  execute_process(COMMAND ${NPM} run --silent build -- --logLevel warn --emptyOutDir --outDir ${work}
                  WORKING_DIRECTORY ${WEB} COMMAND_ERROR_IS_FATAL ANY)
  # Another build may have been quicker.
  file(RENAME ${work} ${built} RESULT ignored)
  file(REMOVE_RECURSE ${work})
endif()

cmake_path(REMOVE_EXTENSION SOURCE OUTPUT_VARIABLE copy)
file(REMOVE_RECURSE ${copy})
file(COPY ${built}/ DESTINATION ${copy})
file(GLOB_RECURSE assets RELATIVE ${copy} ${copy}/*)
foreach(asset IN LISTS assets)
  string(MAKE_C_IDENTIFIER firn_console_${asset} symbol)
  file(SIZE ${copy}/${asset} size)
  string(APPEND inclusions
         "asm(R\"(.pushsection .rodata; ${symbol}: .incbin \"${copy}/${asset}\"; .popsection)\");\n"
         "extern \"C\" __attribute__((visibility(\"hidden\"))) const char ${symbol}[${size}];\n")
  string(APPEND lookups "  if (path == \"${asset}\") return std::string_view(${symbol}, ${size});\n")
endforeach()

file(WRITE ${SOURCE} "// ${version}
#include \"server/console/assets.h\"

${inclusions}
std::optional<std::string_view> firn::server::FindConsoleAsset(std::string_view path) {
${lookups}  return std::nullopt;
}
")
