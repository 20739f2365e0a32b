retake_library(retake_session PUBLIC retake_timeline Threads::Threads)
