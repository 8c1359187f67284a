find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

add_compile_options(-Wall -Wextra -Wshadow -Werror -Wno-missing-field-initializers)
# An index out of range must stop the program rather than decide a verdict.
add_compile_definitions(_GLIBCXX_ASSERTIONS)
# Only pixel loops gain from -O3, and they ask for it themselves.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# For code that only hands work to the libraries.
set(QUICK_TO_COMPILE -Og)

# The static library of one folder. Headers are included by their path from the project's root.
function(ferrule_library name)
  add_library(ferrule_${name} STATIC ${ARGN})
  add_library(ferrule::${name} ALIAS ferrule_${name})
  target_include_directories(ferrule_${name} PUBLIC ${PROJECT_SOURCE_DIR})
endfunction()
