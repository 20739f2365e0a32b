retake_test(retake_store RocksDB::rocksdb-shared)
