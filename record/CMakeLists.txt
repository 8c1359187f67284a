ferrule_library(record
  authority.cpp cache.cpp causality.cpp crypto.cpp database.cpp event.cpp event_log.cpp evidence.cpp
  link_state.cpp link_state_json.cpp payloads.cpp plan.cpp plan_revision.cpp print_index.cpp sqlite.cpp store.cpp verify.cpp)
target_link_libraries(ferrule_record PUBLIC ferrule::core PRIVATE SQLite::SQLite3 PkgConfig::Sodium)
