# Generated headers assert the exact version of FlatBuffers, so they are made at build time.
set(generated ${CMAKE_CURRENT_BINARY_DIR}/segment_generated.h ${CMAKE_CURRENT_BINARY_DIR}/history_generated.h)
add_custom_command(OUTPUT ${generated}
  COMMAND flatbuffers::flatc --cpp --scoped-enums -o ${CMAKE_CURRENT_BINARY_DIR} segment.fbs history.fbs
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS segment.fbs history.fbs
  VERBATIM)
add_custom_target(hearsay_schema_code DEPENDS ${generated})
