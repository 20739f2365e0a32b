retake_test(zstd::libzstd_shared)
