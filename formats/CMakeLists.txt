ferrule_library(formats cell_values.cpp csv.cpp parts_list.cpp schedule.cpp table.cpp text_encoding.cpp)
target_link_libraries(ferrule_formats PUBLIC ferrule::core)
