# Each folder is one library, made of the folder's sources. A file named
# main.cc is left out, and becomes a program through retake_program().

function(retake_compile_options target)
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}")
  # Fused multiply-add would make the conversion of authored numbers depend on
  # the processor.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wshadow -Wnon-virtual-dtor -Werror -ffp-contract=off)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC 12 reports overlaps and overflows in std::string and fmt that cannot happen.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow)
  endif()
endfunction()

# Parsing the standard library, Abseil and Protobuf's runtime is most of the
# cost of a typical file, so every target shares one precompiled copy.
function(retake_share_precompiled_headers target)
  if(CMAKE_DISABLE_PRECOMPILE_HEADERS)
    return()
  endif()
  if(NOT TARGET retake_precompiled)
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/precompiled.cc" CONTENT "")
    add_library(retake_precompiled OBJECT "${PROJECT_BINARY_DIR}/precompiled.cc")
    retake_compile_options(retake_precompiled)
    target_link_libraries(retake_precompiled PRIVATE fmt::fmt spdlog::spdlog)
    target_precompile_headers(retake_precompiled PRIVATE
      <algorithm> <chrono> <filesystem> <functional> <map> <memory> <mutex>
      <optional> <span> <string> <vector>
      <absl/container/flat_hash_map.h> <absl/status/statusor.h> <fmt/format.h>
      <google/protobuf/generated_message_reflection.h>
      <google/protobuf/map_field_inl.h> <google/protobuf/map_entry.h>
      <google/protobuf/message.h>)
  endif()
  target_precompile_headers(${target} REUSE_FROM retake_precompiled)
endfunction()

function(retake_folder_sources result)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
  list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# retake_library(NAME [PUBLIC libraries...] [PRIVATE libraries...])
function(retake_library name)
  retake_folder_sources(sources)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} ${ARGN})
  retake_compile_options(${name})
  retake_share_precompiled_headers(${name})
endfunction()

# retake_program(NAME libraries...)
function(retake_program name)
  add_executable(${name} main.cc)
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_compile_definitions(${name} PRIVATE RETAKE_VERSION="${PROJECT_VERSION}")
  retake_compile_options(${name})
endfunction()
