ferrule_library(workflow data_folder.cpp face_work.cpp import.cpp plan_builder.cpp practice.cpp station.cpp)
target_link_libraries(ferrule_workflow PUBLIC ferrule::record ferrule::formats PRIVATE ferrule::imaging)
