ferrule_library(shift shift.cpp)
target_link_libraries(ferrule_shift PUBLIC ferrule::drivers ferrule::workflow)
