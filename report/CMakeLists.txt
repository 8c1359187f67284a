ferrule_library(report canvas.cpp labels.cpp trace_plot.cpp)
target_link_libraries(ferrule_report PUBLIC ferrule::record ferrule::formats ferrule::imaging PRIVATE PkgConfig::PangoCairo)
