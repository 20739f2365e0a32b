retake_program(retake-hashes retake_replay retake_rts)
retake_test()
add_dependencies(determinism_test retake-hashes)
