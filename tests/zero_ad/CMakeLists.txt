retake_test(retake_zero_ad retake_rts PkgConfig::libzip pugixml::pugixml nlohmann_json::nlohmann_json)
