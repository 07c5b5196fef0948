find_package(GTest REQUIRED)
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(firn_tests ${sources})
firn_unite_folders(firn_tests)
target_include_directories(firn_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(firn_tests PRIVATE firn_cli GTest::gtest_main GTest::gmock)
# Test bodies gain nothing from optimisation, and compile in half the time without it.
target_compile_options(firn_tests PRIVATE -O0)
set_source_files_properties(plan/function_manual_test.cpp PROPERTIES
                            COMPILE_DEFINITIONS MANUAL="${PROJECT_SOURCE_DIR}/docs/functions.md")
set(kept_folder ${CMAKE_CURRENT_SOURCE_DIR}/keeping/format1/folder.tar.xz)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${kept_folder})
file(REMOVE_RECURSE ${CMAKE_CURRENT_BINARY_DIR}/format1)
file(ARCHIVE_EXTRACT INPUT ${kept_folder} DESTINATION ${CMAKE_CURRENT_BINARY_DIR}/format1)
set_source_files_properties(store/kept_folder_test.cpp PROPERTIES
                            COMPILE_DEFINITIONS KEPT_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/format1/data")
add_test(NAME unit COMMAND firn_tests --gtest_brief=1)

add_executable(render_driver project/render_driver.cpp)
target_link_libraries(render_driver PRIVATE firn_project nlohmann_json::nlohmann_json)

add_subdirectory(parser_fuzz)

function(firn_add_python_test name)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${ARGN}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
                       "FIRN=$<TARGET_FILE:firn>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()

# One test for each folder under sql/, and one for each Python test file.
file(GLOB areas CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} sql/*/*.sql)
list(TRANSFORM areas REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES areas)
foreach(area IN LISTS areas)
  firn_add_python_test(${area} run_sql_tests.py ${area})
endforeach()

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.py)
foreach(script IN LISTS scripts)
  string(REPLACE "_test.py" "" name ${script})
  firn_add_python_test(${name} -m unittest ${script})
endforeach()

firn_add_python_test(bench-clients ${PROJECT_SOURCE_DIR}/bench/clients.py --seconds 2 --clients 8)
firn_add_python_test(fuzz -m fuzz --queries 60)
firn_add_python_test(torture -m torture --kills 36)
add_test(NAME demo COMMAND firn demo --rides 20000)
firn_add_python_test(bench ${PROJECT_SOURCE_DIR}/bench/run.py --scale 0.005)
firn_add_python_test(demo-console ${PROJECT_SOURCE_DIR}/examples/console/live_demo.py --seconds 1)

add_test(NAME console COMMAND npm test --silent WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/web)
set_tests_properties(console PROPERTIES ENVIRONMENT "FIRN=$<TARGET_FILE:firn>")
