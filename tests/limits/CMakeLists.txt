# A sanitizer's shadow memory does not fit under a cap.
string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
if(NOT CMAKE_CXX_FLAGS_${type} MATCHES "-fsanitize=")
  retake_python_test(refusals_test.py)
endif()
