find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

add_subdirectory(support)

# retake_test(libraries...) makes the program FOLDER_test from a folder's sources.
# A folder that sets `precompiled` gets those headers in place of the usual ones.
function(retake_test)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  retake_folder_sources(sources)
  add_executable(${folder}_test ${sources})
  target_link_libraries(${folder}_test PRIVATE retake_test_support GTest::gmock_main ${ARGN})
  set_target_properties(${folder}_test PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
  retake_compile_options(${folder}_test)
  # Tests spend their time in the product, and compile twice as fast this way.
  target_compile_options(${folder}_test PRIVATE -O0)
  if(precompiled)
    target_precompile_headers(${folder}_test PRIVATE ${precompiled})
  else()
    target_precompile_headers(${folder}_test REUSE_FROM retake_test_support)
  endif()
  gtest_discover_tests(${folder}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES LABELS ${folder} TIMEOUT 600)
endfunction()

# retake_python_test(FILE) makes a test of each class in FILE that derives from
# a ...Test and is not itself named so. They run the real programs.
function(retake_python_test file)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  cmake_path(GET file STEM module)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(STRINGS ${file} classes REGEX "^class .*Test\\):")
  list(TRANSFORM classes REPLACE "^class ([A-Za-z]+).*" "\\1")
  list(FILTER classes EXCLUDE REGEX "Test$")
  foreach(class IN LISTS classes)
    add_test(NAME ${class} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
      COMMAND /usr/bin/python3 -B -m unittest tests.${folder}.${module}.${class})
    set_tests_properties(${class} PROPERTIES LABELS ${folder} TIMEOUT 600
      ENVIRONMENT "RETAKE_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  endforeach()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER suites EXCLUDE REGEX "/support/CMakeLists.txt$")
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
