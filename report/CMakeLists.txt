ferrule_library(report 
  canvas.cpp document.cpp handover.cpp handover_pages.cpp handover_pdfs.cpp handover_tables.cpp labels.cpp package.cpp package_check.cpp
  package_folder.cpp table_text.cpp trace_plot.cpp workbook.cpp)
target_link_libraries(ferrule_report PUBLIC ferrule::workflow PRIVATE PkgConfig::PangoCairo PkgConfig::XlsxWriter)
ferrule_precompile(ferrule_report <opencv2/core.hpp>)
