find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
# Debian ships no CMake configuration for Protobuf, and gRPC's needs it first.
find_package(Protobuf MODULE REQUIRED)
foreach(package absl gRPC RocksDB zstd fmt spdlog CLI11 pugixml nlohmann_json)
  find_package(${package} CONFIG REQUIRED)
endforeach()
# gRPC passes on RE2's -pthread. glibc has no need of it, and a file compiled with
# it cannot use the precompiled headers.
if(TARGET re2::re2)
  set_property(TARGET re2::re2 PROPERTY INTERFACE_COMPILE_OPTIONS "")
endif()
find_package(PNG REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)

find_program(RETAKE_CCACHE ccache)
if(RETAKE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${RETAKE_CCACHE}")
endif()
find_program(RETAKE_MOLD mold)
if(RETAKE_MOLD AND NOT CMAKE_CROSSCOMPILING)
  add_link_options(-fuse-ld=mold)
endif()
