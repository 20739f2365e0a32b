# Gives `target` the header page_assets.h, which holds the report's HTML, style
# and script, with the hashes by which its security policy admits them.
function(retake_embed_page target)
  set(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  file(GLOB scripts CONFIGURE_DEPENDS "${folder}/web/*.js")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
    "${folder}/web/page.html" "${folder}/web/page.css" ${scripts})

  file(READ "${folder}/web/page.html" html)
  file(READ "${folder}/web/page.css" style)
  set(script "'use strict';\n")
  foreach(path IN LISTS scripts)
    file(READ "${path}" part)
    string(APPEND script "${part}")
  endforeach()
  string(SHA256 style_sha256 "${style}")
  string(SHA256 script_sha256 "${script}")

  configure_file("${folder}/page_assets.h.in" embedded/page_assets.h @ONLY)
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/embedded")
endfunction()
