find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
  list(PREPEND CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime)
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
endif()

add_compile_options(-Wall -Wextra -Wshadow -Werror -Wno-missing-field-initializers)
# An index out of range must stop the program rather than decide a verdict.
add_compile_definitions(_GLIBCXX_ASSERTIONS)
# Only pixel loops gain from -O3, and they ask for it themselves.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# For code that only hands work to the libraries.
set(QUICK_TO_COMPILE -Og)

# Reading these takes a third of the build. clang-tidy goes without, and so finds a missing include.
function(ferrule_precompile target)
  target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <filesystem> <functional> <map> <memory> <optional> <set> <span>
    <variant> <fmt/core.h> <nlohmann/json.hpp> ${ARGN})
endfunction()

# The static library of one folder. Headers are included by their path from the project's root.
function(ferrule_library name)
  add_library(ferrule_${name} STATIC ${ARGN})
  add_library(ferrule::${name} ALIAS ferrule_${name})
  target_include_directories(ferrule_${name} PUBLIC ${PROJECT_SOURCE_DIR})
endfunction()

# Writes generated/OUTPUT with a {"name", "text"} for each file. `part` says which part of its path is the name.
function(ferrule_embed output part)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(entries "")
  foreach(path ${files})
    file(READ ${path} text)
    cmake_path(GET path ${part} name)
    string(APPEND entries "{\"${name}\", R\"text(${text})text\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT generated/${output} CONTENT "@entries@" @ONLY)
endfunction()
