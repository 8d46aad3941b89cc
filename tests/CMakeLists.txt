find_package(GTest REQUIRED)
include(GoogleTest)

# One test program for each folder of src/ that has *_test.cpp files here.
foreach(folder core expr formats plans amp pe bteq tuning)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(sources)
    add_executable(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE ampsim_${folder} GTest::gmock GTest::gtest_main)
    target_compile_options(${folder}_tests PRIVATE -O0)
    gtest_discover_tests(${folder}_tests TEST_PREFIX ${folder}. DISCOVERY_MODE PRE_TEST)
  endif()
endforeach()

pkg_check_modules(md REQUIRED IMPORTED_TARGET libmd)
file(GLOB runner_sources CONFIGURE_DEPENDS runner/*.cpp)
add_executable(sql_tests ${runner_sources})
target_link_libraries(sql_tests PRIVATE ampsim_cli SQLite::SQLite3 ZLIB::ZLIB PkgConfig::md)
target_compile_options(sql_tests PRIVATE -O0)

# Every SQL file, in one launch for each shape of system.
file(GLOB_RECURSE sql_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} sql/*.test)
function(add_sql_test amps ranks profile)
  set(name sql.amps_${amps}.ranks_${ranks}.${profile}${ARGN})
  add_test(NAME ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/on-ranks ${ranks} $<TARGET_FILE:sql_tests>
                   --amps ${amps} --profile ${profile} ${ARGN} ${sql_files})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()
add_sql_test(1 1 classic)
add_sql_test(3 2 classic)
add_sql_test(16 3 classic)
add_sql_test(5 2 modern)
add_sql_test(4 1 classic --statistics)
add_sql_test(7 1 modern --statistics)
add_sql_test(2 2 modern --set=limits.memory=1MB)

# Preloaded by the tests of crashes, and never installed.
add_library(faulty_disk MODULE faults/faulty_disk.cpp)
target_compile_options(faulty_disk PRIVATE -O0 -U_FORTIFY_SOURCE)
set_target_properties(faulty_disk PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The programs as users run them. commands/helpers.sh says how to write one.
file(GLOB command_tests CONFIGURE_DEPENDS commands/*_test.sh)
foreach(script IN LISTS command_tests)
  cmake_path(GET script STEM name)
  string(REGEX REPLACE "_test$" "" name ${name})
  add_test(NAME commands.${name} COMMAND bash ${script} ${PROJECT_BINARY_DIR})
  set_tests_properties(commands.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()

# Only so that they keep compiling: long/fuzz builds and runs them.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(fuzz_targets OBJECT ${fuzz_sources})
target_link_libraries(fuzz_targets PRIVATE ampsim_core)
target_compile_options(fuzz_targets PRIVATE -O0)
