retake_test(retake_common)
