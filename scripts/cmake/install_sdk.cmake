# The component `sdk`: what find_package(Retake) needs to give Retake::sdk.
include(CMakePackageConfigHelpers)

block()
  set(headers "${CMAKE_INSTALL_INCLUDEDIR}/retake")
  set(package "${CMAKE_INSTALL_LIBDIR}/cmake/Retake")

  set(libraries "")
  foreach(name sdk game common proto proto_services)
    set_target_properties(retake_${name} PROPERTIES EXPORT_NAME ${name})
    list(APPEND libraries retake_${name})
  endforeach()
  target_compile_features(retake_sdk INTERFACE cxx_std_20)
  # The headers' conversions of authored numbers must not depend on the processor.
  target_compile_options(retake_sdk INTERFACE $<INSTALL_INTERFACE:-ffp-contract=off>)
  install(TARGETS ${libraries} EXPORT Retake
    ARCHIVE DESTINATION "${CMAKE_INSTALL_LIBDIR}/retake" COMPONENT sdk
    INCLUDES DESTINATION "${headers}")

  # The interface, and what a game may want to build on. The rest is private.
  set(common blank_scenario byte_order hash ids integer_math limits status terrain_brush transform units)
  set(sim_server/game game revision scene_parts static_data static_part)
  set(sim_server/game/sdk serve)
  foreach(folder common sim_server/game sim_server/game/sdk)
    list(TRANSFORM ${folder} REPLACE ".+" "${folder}/\\0.h" OUTPUT_VARIABLE files)
    install(FILES ${files} DESTINATION "${headers}/${folder}" COMPONENT sdk)
  endforeach()
  install(DIRECTORY "${PROJECT_BINARY_DIR}/proto/retake" DESTINATION "${headers}" COMPONENT sdk
    FILES_MATCHING PATTERN *.pb.h PATTERN *.grpc.pb.h EXCLUDE PATTERN *_service.pb.h EXCLUDE)

  install(EXPORT Retake NAMESPACE Retake:: FILE RetakeTargets.cmake DESTINATION "${package}" COMPONENT sdk)
  write_basic_package_version_file("${PROJECT_BINARY_DIR}/package/RetakeConfigVersion.cmake"
    COMPATIBILITY SameMinorVersion)
  install(FILES scripts/cmake/RetakeConfig.cmake "${PROJECT_BINARY_DIR}/package/RetakeConfigVersion.cmake"
    DESTINATION "${package}" COMPONENT sdk)
endblock()
