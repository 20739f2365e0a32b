find_program(RETAKE_CCACHE ccache)
if(RETAKE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${RETAKE_CCACHE}")
endif()
find_program(RETAKE_MOLD mold)
if(RETAKE_MOLD AND NOT CMAKE_CROSSCOMPILING)
  add_link_options(-fuse-ld=mold)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
# Debian ships no CMake configuration for Protobuf, and gRPC's needs it first.
find_package(Protobuf MODULE REQUIRED)
find_package(absl CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
if(RETAKE_CORE_ONLY)
  return()
endif()

foreach(package gRPC RocksDB zstd spdlog CLI11 pugixml nlohmann_json glm)
  find_package(${package} CONFIG REQUIRED)
endforeach()
# gRPC passes on RE2's -pthread. glibc has no need of it, and a file compiled with
# it cannot use the precompiled headers.
if(TARGET re2::re2)
  set_property(TARGET re2::re2 PROPERTY INTERFACE_COMPILE_OPTIONS "")
endif()
find_package(OpenSSL 3 REQUIRED)
find_package(PNG REQUIRED)
find_package(GIF 5 REQUIRED)
pkg_check_modules(libwebp REQUIRED IMPORTED_TARGET libwebp)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(mozjs REQUIRED IMPORTED_TARGET mozjs-102)
# CMake reads this package's -isystem flag in one way at first and in another later, which would rebuild the game.
set_target_properties(PkgConfig::mozjs PROPERTIES
  INTERFACE_COMPILE_OPTIONS "" INTERFACE_INCLUDE_DIRECTORIES "${mozjs_INCLUDEDIR}/mozjs-102")
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-pull)
pkg_check_modules(libsystemd REQUIRED IMPORTED_TARGET libsystemd)
