ferrule_library(shift kit.cpp label_reader.cpp shift.cpp tester_files.cpp)
target_link_libraries(ferrule_shift PUBLIC ferrule::drivers ferrule::workflow)
