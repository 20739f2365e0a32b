# The Debian packages `retake`, `retake-dev` and `retake-editor`, which
# scripts/package builds.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME retake)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_PACKAGE_CONTACT "Retake maintainers <root@localhost>" CACHE STRING "The packages' Maintainer field")
# CPack would put this before each package's own summary.
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_COMPONENTS_ALL tools service sdk)
set(CPACK_COMPONENT_TOOLS_GROUP headless)
set(CPACK_COMPONENT_SERVICE_GROUP headless)
set(CPACK_DEBIAN_HEADLESS_PACKAGE_NAME retake)
set(CPACK_DEBIAN_HEADLESS_PACKAGE_SUGGESTS
  "retake-editor, retake-dev, jq, python3-grpcio, python3-protobuf, protobuf-compiler")
file(GLOB CPACK_DEBIAN_HEADLESS_PACKAGE_CONTROL_EXTRA CONFIGURE_DEPENDS deploy/debian/*)
set(CPACK_DEBIAN_HEADLESS_DESCRIPTION [[
play-testing with time travel: server and tools
Retake records a play-test of a game scenario, lets a designer scrub through
it and fix the map, and says what each edit changed.

This package has the server, the built-in game, the command-line client, and
the tool that checks replays on a build server. None of them needs a display.]])

set(CPACK_DEBIAN_SDK_PACKAGE_NAME retake-dev)
set(CPACK_DEBIAN_SDK_PACKAGE_SECTION libdevel)
# What RetakeConfig.cmake looks for. gRPC's own configuration needs its plugins.
string(JOIN ", " CPACK_DEBIAN_SDK_PACKAGE_DEPENDS
  libabsl-dev libfmt-dev libgrpc++-dev libpng-dev libprotobuf-dev libspdlog-dev libssl-dev
  libxxhash-dev libzstd-dev nlohmann-json3-dev pkg-config protobuf-compiler-grpc)
set(CPACK_DEBIAN_SDK_PACKAGE_RECOMMENDS "retake (= ${PROJECT_VERSION}), cmake, g++")
set(CPACK_DEBIAN_SDK_DESCRIPTION [[
play-testing with time travel: C++ SDK
Retake records a play-test of a game scenario, lets a designer scrub through
it and fix the map, and says what each edit changed.

This package has the headers, static libraries and CMake package that serve
a C++ game to Retake.]])

if(TARGET retake-editor)
  list(APPEND CPACK_COMPONENTS_ALL editor)
  set(CPACK_DEBIAN_EDITOR_PACKAGE_NAME retake-editor)
  # Qt loads its platform and the OpenGL driver at run time, unseen by dpkg-shlibdeps.
  set(CPACK_DEBIAN_EDITOR_PACKAGE_DEPENDS
    "retake (= ${PROJECT_VERSION}), qt6-qpa-plugins, libgl1-mesa-dri, hicolor-icon-theme")
  set(CPACK_DEBIAN_EDITOR_PACKAGE_RECOMMENDS fonts-dejavu-core)
  set(CPACK_DEBIAN_EDITOR_DESCRIPTION [[
play-testing with time travel: graphical editor
Retake records a play-test of a game scenario, lets a designer scrub through
it and fix the map, and says what each edit changed.

This package has the editor, which does all of that in one window.]])
endif()

include(CPack)
