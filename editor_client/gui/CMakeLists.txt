retake_folder_sources(sources)
add_library(retake_gui STATIC ${sources})
target_link_libraries(retake_gui PUBLIC retake_model Qt6::Widgets Qt6::OpenGLWidgets PRIVATE Qt6::Svg)
# Qt's `slots` and `emit` are macros, which break Abseil's headers.
target_compile_definitions(retake_gui PUBLIC QT_NO_KEYWORDS)
retake_compile_options(retake_gui)
# Widgets gain nothing from more, and compile much faster.
target_compile_options(retake_gui PRIVATE -O1)
target_precompile_headers(retake_gui PRIVATE
  <QtWidgets> <fmt/format.h> <absl/status/statusor.h> <glm/glm.hpp>
  <retake/v1/outline.pb.h> <retake/v1/questions.pb.h> <retake/v1/sharing.pb.h> <retake/v1/snapshot.pb.h>)
retake_program(retake-editor retake_gui retake_completion CLI11::CLI11)
add_dependencies(retake-editor retake-server)
