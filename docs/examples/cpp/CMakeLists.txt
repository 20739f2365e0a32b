cmake_minimum_required(VERSION 3.25)
project(Drift LANGUAGES CXX)

find_package(Retake 0.1 REQUIRED)

add_executable(drift drift.cc)
target_link_libraries(drift PRIVATE Retake::sdk)
