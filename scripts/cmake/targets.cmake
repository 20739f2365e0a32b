# Each folder is one library, made of the folder's sources. A file named
# main.cc is left out, and becomes a program through retake_program().

function(retake_compile_options target)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
  if(NOT DEFINED CMAKE_UNITY_BUILD_BATCH_SIZE)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  endif()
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

# Files spend most of their time on the same headers, so a unity build joins
# them, about ten at a time. A file's group follows from its name, so that a new
# file seldom makes other groups compile again.
function(retake_group_sources)
  list(LENGTH ARGN count)
  math(EXPR groups "(${count} + 11) / 12")
  foreach(source IN LISTS ARGN)
    cmake_path(GET source FILENAME name)
    string(MD5 digest "${name}")
    string(SUBSTRING "${digest}" 0 6 digest)
    math(EXPR group "0x${digest} % ${groups}")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
  endforeach()
endfunction()

# A folder within that has a CMakeLists.txt is a library of its own.
function(retake_folder_sources result)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
  list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
  file(GLOB inner_lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(inner IN LISTS inner_lists)
    cmake_path(GET inner PARENT_PATH folder)
    file(GLOB_RECURSE theirs "${folder}/*.cc")
    list(REMOVE_ITEM sources ${theirs})
  endforeach()
  retake_group_sources(${sources})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# A client that linked the simulation could show a state that the server never made.
function(retake_keep_clients_thin name)
  if(NOT CMAKE_CURRENT_SOURCE_DIR MATCHES "/editor_client/")
    return()
  endif()
  foreach(library IN LISTS ARGN)
    if(TARGET ${library})
      get_target_property(folder ${library} SOURCE_DIR)
      if(folder MATCHES "/sim_server/")
        message(FATAL_ERROR "${name} is a client, and must not link ${library}")
      endif()
    endif()
  endforeach()
endfunction()

# retake_library(NAME [PUBLIC libraries...] [PRIVATE libraries...])
function(retake_library name)
  retake_keep_clients_thin(${name} ${ARGN})
  retake_folder_sources(sources)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} ${ARGN})
  retake_compile_options(${name})
  retake_share_precompiled_headers(${name})
endfunction()

# retake_program(NAME libraries...)
function(retake_program name)
  retake_keep_clients_thin(${name} ${ARGN})
  add_executable(${name} main.cc)
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_compile_definitions(${name} PRIVATE RETAKE_VERSION="${PROJECT_VERSION}")
  retake_compile_options(${name})
endfunction()
