ferrule_library(sheets
  desk.cpp fault_sheets.cpp flag_sheets.cpp lead_sheets.cpp link_sheets.cpp people_sheets.cpp pictures.cpp pieces.cpp
  place_sheets.cpp plug_sheets.cpp setup_sheets.cpp shift_sheets.cpp test_sheets.cpp)
target_link_libraries(ferrule_sheets PUBLIC ferrule::imaging ferrule::shift)
target_compile_options(ferrule_sheets PRIVATE ${QUICK_TO_COMPILE})
