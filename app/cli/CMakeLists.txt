add_executable(ferrule
  console.cpp loop_command.cpp main.cpp picture_commands.cpp report_commands.cpp work_commands.cpp)
target_link_libraries(ferrule PRIVATE ferrule::imaging ferrule::shift CLI11::CLI11)
