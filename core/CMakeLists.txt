ferrule_library(core)
target_link_libraries(ferrule_core PUBLIC fmt::fmt nlohmann_json::nlohmann_json PkgConfig::Simdjson PRIVATE PkgConfig::Icu Boost::locale)
target_compile_definitions(ferrule_core PRIVATE FERRULE_VERSION="${PROJECT_VERSION}")

# Each language's catalog is compiled into the programs.
file(GLOB catalogs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/po/*.po)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/generated/catalogs.inc)
set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedCatalogs.cmake)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DMSGFMT=${MSGFMT} "-DCATALOGS=${catalogs}" -DOUTPUT=${embedded} -P ${script}
  DEPENDS ${catalogs} ${script} VERBATIM)
target_sources(ferrule_core PRIVATE ${embedded})
target_include_directories(ferrule_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
# A change to a catalog then compiles only one small file, and only say.cpp reads Boost.
set_source_files_properties(say.cpp catalogs.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
