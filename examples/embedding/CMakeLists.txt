# A project of its own: copy this folder anywhere, and build it against an installed Hearsay, or give
# -DHEARSAY_GIT_URL=... to have Hearsay fetched and built with it.
cmake_minimum_required(VERSION 3.25)
project(HearsayExamples LANGUAGES C CXX)

if(HEARSAY_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(Hearsay GIT_REPOSITORY ${HEARSAY_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(Hearsay)
elseif(NOT TARGET Hearsay::hearsay)
  find_package(Hearsay 0.1 REQUIRED)
endif()

foreach(example IN ITEMS game_loop own_events watch query)
  add_executable(example_${example} ${example}.cpp)
  target_link_libraries(example_${example} PRIVATE Hearsay::hearsay)
endforeach()
