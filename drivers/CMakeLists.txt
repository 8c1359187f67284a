ferrule_library(drivers
  folder_scope.cpp keyboard_scanner.cpp power_supply.cpp practice_picture.cpp practice_scope.cpp scope.cpp
  scope_feed.cpp usb_storage.cpp v4l2_scope.cpp)
target_link_libraries(ferrule_drivers PUBLIC ferrule::core Threads::Threads)
