add_executable(ferrule
  console.cpp grammar.cpp job_access.cpp lead_commands.cpp list_commands.cpp loop_command.cpp main.cpp part_commands.cpp
  picture_commands.cpp plug_commands.cpp report_commands.cpp test_command.cpp work_commands.cpp)
target_link_libraries(ferrule PRIVATE ferrule::imaging ferrule::shift CLI11::CLI11)
target_compile_options(ferrule PRIVATE ${QUICK_TO_COMPILE})
