# The simulation core and retake-hashes alone, for scripts/check-determinism. It
# is built five times over, so each library is one file and holds only what the
# core needs.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)

# Generated files use the same names for their tables, so those are renamed.
set(generated "${PROJECT_BINARY_DIR}/proto")
set(unity "#include <google/protobuf/generated_message_reflection.h>\n")
file(GLOB protos CONFIGURE_DEPENDS proto/retake/v1/*.proto)
list(FILTER protos EXCLUDE REGEX "/(.*_service|game|outline|questions|session|sharing|storage|replay|replay_text|verdict)\\.proto$")
foreach(proto IN LISTS protos)
  cmake_path(GET proto STEM name)
  list(APPEND headers "${generated}/retake/v1/${name}.pb.h")
  string(APPEND unity
    "#define schemas ${name}_schemas\n#define file_default_instances ${name}_instances\n"
    "#include \"retake/v1/${name}.pb.cc\"\n#undef schemas\n#undef file_default_instances\n")
endforeach()
file(CONFIGURE OUTPUT "${generated}/messages.cc" CONTENT "${unity}")
find_program(RETAKE_PROTOC protoc REQUIRED NO_CMAKE_FIND_ROOT_PATH)
add_custom_command(
  OUTPUT ${headers}
  COMMAND "${RETAKE_PROTOC}" "-I${PROJECT_SOURCE_DIR}/proto" "--cpp_out=${generated}" ${protos}
  DEPENDS ${protos}
  VERBATIM)
add_library(retake_proto STATIC "${generated}/messages.cc" ${headers})
target_include_directories(retake_proto SYSTEM PUBLIC "${generated}")
target_link_libraries(retake_proto PUBLIC protobuf::libprotobuf)
# Generated code only stores values, and is slow to optimise.
target_compile_options(retake_proto PRIVATE -O0)

file(GLOB common_sources CONFIGURE_DEPENDS common/*.cc common/json/*.cc)
list(FILTER common_sources EXCLUDE REGEX "/(address|backup_file|file_draft|file_lock|files|growing_file|logging|replay_[a-z]*|object_delta|scene_delta)\\.cc$")
find_library(RETAKE_XXHASH xxhash REQUIRED)
add_library(retake_common STATIC ${common_sources})
target_link_libraries(retake_common
  PUBLIC retake_proto absl::status absl::statusor absl::strings absl::flat_hash_map fmt::fmt
  PRIVATE "${RETAKE_XXHASH}")
retake_compile_options(retake_common)

add_subdirectory(sim_server/game)
add_subdirectory(sim_server/rts)

option(RETAKE_JAVASCRIPT "Run scripts, which needs SpiderMonkey" ON)
if(RETAKE_JAVASCRIPT)
  include("${CMAKE_CURRENT_LIST_DIR}/spidermonkey.cmake")
else()
  add_library(PkgConfig::mozjs INTERFACE IMPORTED GLOBAL)
  get_target_property(sources retake_rts SOURCES)
  list(FILTER sources EXCLUDE REGEX "/spidermonkey/")
  set_property(TARGET retake_rts PROPERTY SOURCES
    ${sources} "${PROJECT_SOURCE_DIR}/scripts/helpers/no_javascript.cc")
endif()

add_executable(retake-hashes tests/determinism/main.cc sim_server/replay/selftest/stock_orders.cc)
target_link_libraries(retake-hashes PRIVATE retake_rts)
retake_compile_options(retake-hashes)
