retake_test(retake_client retake_rpc retake_rts RocksDB::rocksdb-shared)
target_sources(faults_test PRIVATE ../store/faulty_disk.cc)
add_dependencies(faults_test retake retake-replay retake-server)

foreach(case FullDiskKeepsOldFiles SizeLimitKeepsOldFiles ServerOutlastsFullDisk)
  add_test(NAME RealPrograms.${case}
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/full_disk_test.sh" ${case} "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  set_tests_properties(RealPrograms.${case} PROPERTIES LABELS faults SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()
