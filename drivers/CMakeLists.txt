ferrule_library(drivers
  camera.cpp device_kinds.cpp devices.cpp folder_scope.cpp folder_watch.cpp key_layouts.cpp keyboard_scanner.cpp power_meter.cpp
  power_supply.cpp practice_picture.cpp practice_scope.cpp scope.cpp scope_feed.cpp serial_line.cpp serial_scanner.cpp sysfs.cpp
  usb.cpp usb_reader.cpp usb_storage.cpp usbtmc_line.cpp uvc_camera.cpp uvc_protocol.cpp v4l2_scope.cpp)
target_link_libraries(ferrule_drivers PUBLIC ferrule::core Threads::Threads PRIVATE PkgConfig::Usb PkgConfig::Xkb)
ferrule_precompile(ferrule_drivers)
