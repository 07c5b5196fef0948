# CPack runs this on the installed files, before it packs them.
cmake_minimum_required(VERSION 3.25)

# With the texts that Debian's file only refers to.
function(firn_copy_license_of library folder)
  cmake_path(GET library FILENAME name)
  execute_process(COMMAND dpkg-query --search */${name} OUTPUT_VARIABLE owner
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  file(READ /usr/share/doc/${package}/copyright text)
  string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" common "${text}")
  list(REMOVE_DUPLICATES common)
  foreach(path IN LISTS common)
    file(READ ${path} full)
    string(APPEND text "\n${path}:\n\n${full}")
  endforeach()
  file(WRITE ${folder}/${package}.txt "${text}")
endfunction()

# Every system has its own C and C++ libraries, and keeps its own OpenSSL mended.
function(firn_bundle_libraries prefix)
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${prefix}/bin/firn RESOLVED_DEPENDENCIES_VAR libraries
       PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|pthread|rt|gcc_s|stdc\\+\\+|ssl|crypto|z|duckdb)\\.so")
  foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    file(REAL_PATH ${library} real)
    file(COPY_FILE ${real} ${prefix}/lib/firn/${name})
    firn_copy_license_of(${real} ${prefix}/share/doc/firn/licenses)
  endforeach()
endfunction()

if(CPACK_GENERATOR STREQUAL "DEB")
  # Debian's zsh looks for a package's completions there.
  set(zsh ${CPACK_TEMPORARY_DIRECTORY}/usr/share/zsh)
  file(RENAME ${zsh}/site-functions ${zsh}/vendor-completions)
else()
  firn_bundle_libraries(${CPACK_TEMPORARY_DIRECTORY})
endif()
