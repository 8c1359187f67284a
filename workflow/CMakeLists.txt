ferrule_library(workflow
  data_folder.cpp face_target.cpp face_work.cpp import.cpp lead_work.cpp part_work.cpp people.cpp plan_builder.cpp
  plug_work.cpp practice.cpp series_folder.cpp settings.cpp station.cpp station_camera.cpp station_scans.cpp
  station_view.cpp test_work.cpp wording_of_grades.cpp wording_of_records.cpp wording_of_steps.cpp)
target_link_libraries(ferrule_workflow PUBLIC ferrule::record ferrule::formats ferrule::imaging Threads::Threads)
