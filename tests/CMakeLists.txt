find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)

hearsay_precompile(test_headers <tests/support/catch.h>)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
hearsay_compile_options(test_support)
target_precompile_headers(test_support REUSE_FROM test_headers)
target_link_libraries(test_support PUBLIC hearsay_store fmt::fmt absl::flat_hash_map nlohmann_json::nlohmann_json Catch2::Catch2)
set_source_files_properties(support/scratch.cpp PROPERTIES COMPILE_DEFINITIONS HEARSAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# hearsay_suite(NAME library...) makes NAME_tests of the folder NAME.
function(hearsay_suite name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(${name}_tests ${sources})
  hearsay_compile_options(${name}_tests)
  target_precompile_headers(${name}_tests REUSE_FROM test_headers)
  target_link_libraries(${name}_tests PRIVATE ${ARGN} test_support Catch2::Catch2WithMain)
  add_test(NAME ${name} COMMAND ${name}_tests $<$<BOOL:${HEARSAY_SANITIZE}>:~[long]> COMMAND_EXPAND_LISTS)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

hearsay_suite(log)
hearsay_suite(store rapidcheck)
hearsay_suite(import hearsay_import)
hearsay_suite(people hearsay_people)
hearsay_suite(minds hearsay_minds)
hearsay_suite(town hearsay_town)
hearsay_suite(automata hearsay_automata)

hearsay_suite(cli hearsay_cli)
set_source_files_properties(cli/run.cpp PROPERTIES COMPILE_DEFINITIONS HEARSAY_PROGRAM="$<TARGET_FILE:hearsay>")
add_dependencies(cli_tests hearsay)
