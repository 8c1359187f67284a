ferrule_library(workflow data_folder.cpp face_work.cpp import.cpp plan_builder.cpp practice.cpp series_folder.cpp station.cpp)
target_link_libraries(ferrule_workflow PUBLIC ferrule::record ferrule::formats ferrule::imaging Threads::Threads)
