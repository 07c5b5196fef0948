# Defines DuckDB::duckdb. DuckDB_ROOT names a folder with libduckdb and duckdb.h; without it both
# come from DuckDB's own npm packages, are checked against pinned hashes, and are kept in the
# user's cache. No package holds the header of 2.0.0, whose library exports all that 1.4.4 declares.

set(duckdb_version 2.0.0-r.1)
set(duckdb_sha256_x64 2f9b6e86ad150db10be37ba9488840ef80d13e5bc19cc9c38a67f0969ef3e556)
set(duckdb_sha256_arm64 7beb1a3497a24a5ae4de0fbd530d369ef32c557e64fef2ccf332ae4e1308a2d5)
set(duckdb_header_package duckdb@1.4.4)
set(duckdb_header_sha256 5bb967dcbcd517670ba5f169f238fb9d6787e53752c60ebe24386169d76941ed)

# Puts files of an npm package into `folder`, unless the last of them is there already.
function(firn_fetch_from_npm package sha256 members folder)
  list(GET members -1 last)
  cmake_path(GET last FILENAME name)
  if(EXISTS ${folder}/${name})
    return()
  endif()
  find_program(NPM npm REQUIRED)
  string(RANDOM suffix)
  set(work ${folder}/download-${suffix})
  file(MAKE_DIRECTORY ${work})
  message(STATUS "Fetching ${package}")
  execute_process(COMMAND ${NPM} pack --loglevel=error ${package} WORKING_DIRECTORY ${work}
                  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  file(GLOB archive ${work}/*.tgz)
  file(SHA256 ${archive} found)
  if(NOT found STREQUAL sha256)
    file(REMOVE_RECURSE ${work})
    message(FATAL_ERROR "${package} has SHA-256 ${found}, expected ${sha256}")
  endif()
  list(TRANSFORM members PREPEND package/)
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${work} PATTERNS ${members})
  foreach(member IN LISTS members)
    cmake_path(GET member FILENAME name)
    file(RENAME ${work}/${member} ${folder}/${name})
  endforeach()
  file(REMOVE_RECURSE ${work})
endfunction()

if(NOT DuckDB_ROOT)
  set(DuckDB_ROOT $ENV{DuckDB_ROOT})
endif()
if(NOT DuckDB_ROOT)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    set(arch x64)
  elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
    set(arch arm64)
  else()
    message(FATAL_ERROR "No DuckDB build is pinned for this platform: set DuckDB_ROOT")
  endif()
  set(cache $ENV{XDG_CACHE_HOME})
  if(NOT cache)
    set(cache $ENV{HOME}/.cache)
  endif()
  set(DuckDB_ROOT ${cache}/firn/duckdb-${duckdb_version}-${arch})
  firn_fetch_from_npm(@duckdb/node-bindings-linux-${arch}@${duckdb_version}
                      ${duckdb_sha256_${arch}} "libduckdb.so;LICENSE" ${DuckDB_ROOT})
  firn_fetch_from_npm(${duckdb_header_package} ${duckdb_header_sha256}
                      src/duckdb/src/include/duckdb.h ${DuckDB_ROOT})
endif()

find_library(DuckDB_LIBRARY duckdb PATHS ${DuckDB_ROOT} PATH_SUFFIXES lib NO_DEFAULT_PATH NO_CACHE
             REQUIRED)
find_path(DuckDB_INCLUDE_DIR duckdb.h PATHS ${DuckDB_ROOT} PATH_SUFFIXES include NO_DEFAULT_PATH
          NO_CACHE REQUIRED)
add_library(DuckDB::duckdb SHARED IMPORTED)
set_target_properties(DuckDB::duckdb PROPERTIES IMPORTED_LOCATION ${DuckDB_LIBRARY}
                      INTERFACE_INCLUDE_DIRECTORIES ${DuckDB_INCLUDE_DIR})
