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
