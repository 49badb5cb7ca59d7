# Each folder of the source is a layer: one static library, which may include only the layers that it names.

function(hearsay_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  # A fused multiply-add rounds differently, and would make a seed's town depend on the processor.
  target_compile_options(${target} PUBLIC -ffp-contract=off)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
    # g++ 12 reports overlap and overflow, falsely, in the standard library's own inlined code.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-stringop-overread -Wno-stringop-overflow -Wno-array-bounds>
    $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized -fvect-cost-model=dynamic>
    # In a batched build g++ takes every source file for a header.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>
    # clang 19 reports that libstdc++ 12's stable sort uses a function that libstdc++ deprecates.
    $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
    $<$<BOOL:${HEARSAY_WERROR}>:-Werror>)
  if(HEARSAY_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${HEARSAY_SANITIZE} -fno-sanitize-recover=all)
    target_link_options(${target} PUBLIC -fsanitize=${HEARSAY_SANITIZE})
  endif()
endfunction()

# A target that only parses, once, the library headers that nearly every file reads. It is apart from any layer,
# since whatever reuses it must have all its definitions.
function(hearsay_precompile target)
  file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
  add_library(${target} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  hearsay_compile_options(${target})
  target_link_libraries(${target} PRIVATE fmt::fmt absl::flat_hash_map)
  target_include_directories(${target} SYSTEM PRIVATE $<TARGET_PROPERTY:Boost::headers,INTERFACE_INCLUDE_DIRECTORIES>)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <array> <filesystem> <functional> <map> <memory> <optional> <ranges> <set> <span> <string> <variant>
    <vector> <absl/container/flat_hash_map.h> <boost/container/small_vector.hpp> <fmt/format.h> ${ARGN})
endfunction()
hearsay_precompile(hearsay_headers)

# Compiles files, given by their paths within `folder`, into `hearsay::NAME_files()`.
function(hearsay_embed_files target name folder)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}_files.cpp)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE inputs)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} "-DFILES=${ARGN}" -DOUTPUT=${output} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    WORKING_DIRECTORY ${folder}
    DEPENDS ${inputs} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()

# The same, for the files of the current folder that match some patterns, such as content/*.
function(hearsay_embed target name)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
  hearsay_embed_files(${target} ${name} ${CMAKE_CURRENT_SOURCE_DIR} ${files})
endfunction()

# hearsay_layer(NAME [WHOLE] [ON layer...] [USES library...] [PUBLIC_USES library...]) makes hearsay_NAME of the
# current folder, and of every folder below it that has no CMakeLists.txt. WHOLE compiles it as one file, so that
# the small functions of a hot loop are inlined into one another.
function(hearsay_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "WHOLE" "" "ON;USES;PUBLIC_USES")
  set(target hearsay_${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
  file(GLOB inner_layers */CMakeLists.txt)
  foreach(inner IN LISTS inner_layers)
    get_filename_component(inner ${inner} DIRECTORY)
    file(GLOB_RECURSE theirs ${inner}/*.cpp ${inner}/*.h)
    list(REMOVE_ITEM sources ${theirs})
  endforeach()
  add_library(${target} STATIC ${sources})
  set_property(GLOBAL APPEND PROPERTY HEARSAY_LAYERS ${target})

  list(TRANSFORM layer_ON PREPEND hearsay_)
  target_link_libraries(${target} PUBLIC ${layer_ON} ${layer_PUBLIC_USES} PRIVATE fmt::fmt absl::flat_hash_map ${layer_USES})
  hearsay_compile_options(${target})
  target_precompile_headers(${target} REUSE_FROM hearsay_headers)
  if(layer_WHOLE)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()

  # What the layer may include: its own files, and all that the layers beneath it may.
  set(visible ${sources})
  foreach(beneath IN LISTS layer_ON)
    get_target_property(theirs ${beneath} HEARSAY_VISIBLE)
    list(APPEND visible ${theirs})
  endforeach()
  list(REMOVE_DUPLICATES visible)
  set_target_properties(${target} PROPERTIES HEARSAY_VISIBLE "${visible}")
  foreach(source IN LISTS sources)
    file(STRINGS ${source} includes REGEX "^#include \"(core|store|query|cli)/")
    foreach(include IN LISTS includes)
      string(REGEX REPLACE "^#include \"([^\"]+)\".*" "\\1" header "${include}")
      if(EXISTS ${PROJECT_SOURCE_DIR}/${header} AND NOT ${PROJECT_SOURCE_DIR}/${header} IN_LIST visible)
        message(SEND_ERROR "${source} includes ${header}, which is not beneath the layer '${name}'")
      endif()
    endforeach()
  endforeach()
endfunction()
