pkg_check_modules(mozjs REQUIRED IMPORTED_TARGET GLOBAL mozjs-102)
# CMake reads this package's -isystem flag in one way at first and in another later, which would rebuild the game.
set_target_properties(PkgConfig::mozjs PROPERTIES
  INTERFACE_COMPILE_OPTIONS "" INTERFACE_INCLUDE_DIRECTORIES "${mozjs_INCLUDEDIR}/mozjs-102")
