# firn_embed_console(target) builds web/ and defines FindConsoleAsset with the resulting files.
function(firn_embed_console target)
  set(web ${PROJECT_SOURCE_DIR}/web)
  file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${web}/src/*)
  foreach(name index.html licenses.ts package-lock.json tsconfig.json vite.config.ts)
    list(APPEND inputs ${web}/${name})
  endforeach()
  set(source ${PROJECT_BINARY_DIR}/embedded/console_assets.cpp)
  set(builder ${PROJECT_SOURCE_DIR}/cmake/build_console.cmake)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DWEB=${web} "-DINPUTS=${inputs}" -DSOURCE=${source} -P ${builder}
    DEPENDS ${inputs} ${builder}
    COMMENT "Building the console"
    VERBATIM)
  # A library of its own, so that no other file waits for npm.
  add_library(firn_console_assets STATIC ${source})
  target_include_directories(firn_console_assets PRIVATE ${PROJECT_SOURCE_DIR}/src)
  set_target_properties(firn_console_assets PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(${target} PRIVATE firn_console_assets)
endfunction()
