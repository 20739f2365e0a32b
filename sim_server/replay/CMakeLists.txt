retake_library(retake_replay
  PUBLIC retake_game retake_impact
  PRIVATE retake_remote_game retake_completion CLI11::CLI11 nlohmann_json::nlohmann_json pugixml::pugixml Threads::Threads)
target_compile_definitions(retake_replay PRIVATE RETAKE_VERSION="${PROJECT_VERSION}")
retake_program(retake-replay retake_replay retake_rts)

target_link_libraries(retake_replay PRIVATE GIF::GIF PkgConfig::libwebp)
include(page/embed.cmake)
retake_embed_page(retake_replay)
