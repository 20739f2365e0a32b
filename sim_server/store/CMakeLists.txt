retake_library(retake_store
  PUBLIC retake_common
  PRIVATE RocksDB::rocksdb-shared zstd::libzstd_shared Threads::Threads)
