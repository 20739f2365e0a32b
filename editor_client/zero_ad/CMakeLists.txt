retake_library(retake_zero_ad PUBLIC retake_common PRIVATE pugixml::pugixml PkgConfig::libzip nlohmann_json::nlohmann_json)
