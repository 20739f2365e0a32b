# find_package(Retake) gives the target Retake::sdk, which serves a retake::Game.
include(CMakeFindDependencyMacro)

find_dependency(Threads)
# Debian ships no CMake configuration for Protobuf, and gRPC's needs it first.
find_dependency(Protobuf MODULE)
foreach(retake_dependency absl fmt gRPC nlohmann_json spdlog zstd)
  find_dependency(${retake_dependency} CONFIG)
endforeach()
find_dependency(PNG)
find_dependency(PkgConfig)
pkg_check_modules(xxhash QUIET IMPORTED_TARGET libxxhash)
if(NOT xxhash_FOUND)
  set(Retake_FOUND FALSE)
  set(Retake_NOT_FOUND_MESSAGE "Retake needs xxHash (libxxhash-dev), which pkg-config does not find.")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/RetakeTargets.cmake")
