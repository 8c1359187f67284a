# The shipped profiles are compiled in, so that no installation can lack them.
ferrule_embed(shipped_profiles.inc STEM profiles/*.toml)

ferrule_library(imaging
  background.cpp aim.cpp barcode.cpp code_patch.cpp compare.cpp contact_zone.cpp debris.cpp grain_print.cpp grain_tracker.cpp guided.cpp look_stack.cpp
  scope_profile.cpp sweep.cpp verdict.cpp viewfinder.cpp defects.cpp fiber_grid.cpp fiber_measure.cpp fiber_search.cpp
  focus.cpp grader.cpp jpeg_codec.cpp limits.cpp overlay.cpp patch.cpp picture.cpp png_codec.cpp profile.cpp
  rim.cpp ring_search.cpp scratch_seeds.cpp scratches.cpp statistics.cpp
  core_pit.cpp cracks.cpp disc.cpp glare.cpp paint.cpp smears.cpp thin_lines.cpp)
target_include_directories(ferrule_imaging SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_compile_options(ferrule_imaging PRIVATE $<$<CONFIG:Release>:-O3> -fno-math-errno)
target_link_libraries(ferrule_imaging
  PUBLIC ferrule::core OpenCV
  PRIVATE JPEG::JPEG PNG::PNG PkgConfig::Stb PkgConfig::Toml ZXing)
ferrule_precompile(ferrule_imaging <opencv2/imgproc.hpp>)
