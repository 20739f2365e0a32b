retake_library(retake_metrics PUBLIC retake_rpc PRIVATE PkgConfig::prometheus)
