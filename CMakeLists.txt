cmake_minimum_required(VERSION 3.25)
project(Ferrule VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(core)
add_subdirectory(imaging)
add_subdirectory(record)
add_subdirectory(drivers)
add_subdirectory(formats)
add_subdirectory(workflow)
add_subdirectory(app/shift)
add_subdirectory(app/cli)

# Only the kiosk uses Qt.
find_package(Qt6 6.4 REQUIRED COMPONENTS Quick QuickTest Test)
set(QML_MODULES ${CMAKE_BINARY_DIR}/qml-modules)
set(CMAKE_AUTOMOC ON)
add_subdirectory(app/kiosk)
add_subdirectory(qml)
set(CMAKE_AUTOMOC OFF)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
