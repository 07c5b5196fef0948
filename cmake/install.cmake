# What `cmake --install` puts under a prefix, and the packages that CPack makes of it. The program
# finds its libraries relative to itself, so the prefix can be moved.

set(packaging ${PROJECT_SOURCE_DIR}/packaging)
set(licenses share/doc/firn/licenses)

set_target_properties(firn PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/firn")
# Unlike a RUNPATH, an RPATH also finds what the tarball's libraries need in turn.
target_link_options(firn PRIVATE LINKER:--disable-new-dtags)
install(TARGETS firn DESTINATION bin)
install(IMPORTED_RUNTIME_ARTIFACTS DuckDB::duckdb DESTINATION lib/firn)

install(FILES ${packaging}/completion/firn.bash DESTINATION share/bash-completion/completions
        RENAME firn)
install(FILES ${packaging}/completion/_firn DESTINATION share/zsh/site-functions)
install(FILES ${packaging}/completion/firn.fish DESTINATION share/fish/vendor_completions.d)
install(FILES ${packaging}/systemd/firn.service DESTINATION lib/systemd/system)
install(FILES ${packaging}/systemd/firn.conf DESTINATION lib/sysusers.d)

install(FILES README.md DESTINATION share/doc/firn)
install(DIRECTORY docs DESTINATION share/doc/firn)
install(DIRECTORY examples/bike_share examples/dbt examples/month-end-close examples/project
        DESTINATION share/doc/firn/examples
        REGEX "/examples/.*/(\\.[^/]*|firn-data|logs|out|target)$" EXCLUDE)

install(FILES LICENSE DESTINATION share/doc/firn RENAME copyright)
install(FILES ${DuckDB_ROOT}/LICENSE DESTINATION ${licenses} RENAME duckdb.txt OPTIONAL)
install(FILES ${PROJECT_BINARY_DIR}/embedded/console_assets/licenses.txt DESTINATION ${licenses}
        RENAME console.txt)
# Their headers hold code that is compiled in.
foreach(package libcli11-dev libcpp-httplib-dev libflatbuffers-dev libfmt-dev libspdlog-dev
        nlohmann-json3-dev)
  file(REAL_PATH /usr/share/doc/${package}/copyright copyright)
  install(FILES ${copyright} DESTINATION ${licenses} RENAME ${package}.txt OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME firn)
set(CPACK_PACKAGE_FILE_NAME firn-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Firn project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "dynamic tables, refreshed incrementally")
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/finish_package.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Each table of a pipeline is a query in Snowflake's SQL, and Firn keeps it\nup to date by processing only what changed.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS tzdata)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "git, python3")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${packaging}/debian/postinst ${packaging}/debian/prerm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
