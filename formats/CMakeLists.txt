ferrule_library(formats cell_values.cpp csv.cpp schedule.cpp text_encoding.cpp)
target_link_libraries(ferrule_formats PUBLIC ferrule::core)
