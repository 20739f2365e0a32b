# What `cmake --install` puts where. The components are `tools`, `editor`, `sdk`,
# and `service`, which names fixed system paths and so is installed only on request.
include(GNUInstallDirs)
set(CMAKE_INSTALL_DOCDIR "${CMAKE_INSTALL_DATAROOTDIR}/doc/retake")

# Installs programs with their shell completion. The target retake_COMPONENT
# builds all of that.
function(retake_install_programs component)
  set(shells bash zsh fish)
  set(folders bash-completion/completions [[${retake_zsh_folder}]] fish/vendor_completions.d)
  set(scripts "")
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/completions")
  foreach(program IN LISTS ARGN)
    set(names ${program} _${program} ${program}.fish)
    foreach(shell folder name IN ZIP_LISTS shells folders names)
      set(script "${PROJECT_BINARY_DIR}/completions/${name}")
      add_custom_command(OUTPUT "${script}"
        COMMAND ${program} completion ${shell} > "${script}"
        DEPENDS ${program}
        VERBATIM)
      list(APPEND scripts "${script}")
      install(FILES "${script}" DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/${folder}" COMPONENT ${component})
    endforeach()
  endforeach()
  add_custom_target(retake_${component} ALL DEPENDS ${scripts})
  install(TARGETS ${ARGN} COMPONENT ${component})
endfunction()

# Under /usr, Debian's zsh looks only in a folder of its own. The prefix is not
# known until the time of installing.
install(CODE [[
  set(retake_zsh_folder zsh/site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES "/usr$" AND EXISTS /etc/debian_version)
    set(retake_zsh_folder zsh/vendor-completions)
  endif()
]] ALL_COMPONENTS)

retake_install_programs(tools retake retake-server retake-replay)
install(TARGETS retake-game COMPONENT tools)
add_dependencies(retake_tools retake-game)

# These keep their places, so that the manual's links still work.
install(FILES README.md TYPE DOC COMPONENT tools)
install(DIRECTORY docs proto deploy TYPE DOC COMPONENT tools USE_SOURCE_PERMISSIONS
  REGEX "/(proto/CMakeLists\\.txt|deploy/debian|deploy/desktop)$" EXCLUDE)

if(TARGET retake-editor)
  retake_install_programs(editor retake-editor)
  install(FILES deploy/desktop/retake-editor.desktop
    DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/applications" COMPONENT editor)
  install(FILES deploy/desktop/retake-editor.svg
    DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/scalable/apps" COMPONENT editor)
  install(FILES deploy/desktop/retake-editor.xml
    DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/mime/packages" COMPONENT editor)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/install_sdk.cmake")

install(FILES deploy/server.conf DESTINATION /etc/retake COMPONENT service EXCLUDE_FROM_ALL)
install(DIRECTORY deploy/systemd/ DESTINATION lib/systemd/system COMPONENT service EXCLUDE_FROM_ALL
  FILES_MATCHING PATTERN *.service PATTERN *.timer)
install(FILES deploy/systemd/retake.sysusers DESTINATION lib/sysusers.d RENAME retake.conf
  COMPONENT service EXCLUDE_FROM_ALL OPTIONAL)
