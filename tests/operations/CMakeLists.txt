retake_test(retake_client retake_store RocksDB::rocksdb-shared)
target_sources(operations_test PRIVATE ../store/faulty_disk.cc)
add_dependencies(operations_test retake retake-game retake-server)

foreach(check Verify SystemCalls)
  add_test(NAME SystemdUnits.${check}
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_units.sh" ${check} "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  set_tests_properties(SystemdUnits.${check} PROPERTIES LABELS operations SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()
