add_executable(hearsay main.cpp)
hearsay_compile_options(hearsay)
target_link_libraries(hearsay PRIVATE hearsay_cli)
set_target_properties(hearsay PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
