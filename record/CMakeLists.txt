ferrule_library(record)
# What is known of modules is compiled in, so that every device judges a link the same way.
ferrule_embed(shipped_modules.inc STEM model/modules.toml)
ferrule_embed(packing_dictionary.inc STEM store/packing_dictionary.txt store/packing_tables.txt)
target_include_directories(ferrule_record SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(ferrule_record PUBLIC ferrule::platform Threads::Threads
  PRIVATE SQLite::SQLite3 PkgConfig::Sodium PkgConfig::Toml PkgConfig::Zstd OpenSSL::Crypto Boost::headers)
# Of each template, such as the JSON parser, the linker keeps the first copy that it meets. A program's own code is barely
# optimized, so this library has to come before it.
target_link_options(ferrule_record INTERFACE "LINKER:--whole-archive,$<TARGET_FILE:ferrule_record>,--no-whole-archive")
ferrule_precompile(ferrule_record)
