retake_test(retake_rts)
