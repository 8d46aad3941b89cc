find_program(AMPSIM_CCACHE ccache)
if(AMPSIM_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Paths relative to the checkout let one cache serve every clone.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
                                  ${AMPSIM_CCACHE})
endif()

set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Plain structs are filled with designated initialisers that leave the other members at their
# defaults. GCC 12 misreads inlined string and optional code (its bugs 105329 and 80635).
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()
if(AMPSIM_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()

# A fused multiply-add would make FLOAT results depend on the processor's instruction set.
add_compile_options(-ffp-contract=off)

function(ampsim_optimise_loops)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O3>)
  endforeach()
endfunction()
