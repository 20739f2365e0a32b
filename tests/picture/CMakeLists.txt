retake_test(PNG::PNG)
