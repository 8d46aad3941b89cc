# Compiles the sources of each folder as one unit. Most of a compile, and of clang-tidy's run, goes
# into the headers, so this makes both several times faster. File-local names must then differ
# within a folder.
function(ampsim_compile_by_folder target)
  if(NOT AMPSIM_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# ampsim_library(FOLDER [USES folder...] [LIBRARIES target...]) builds src/FOLDER as ampsim_FOLDER.
function(ampsim_library folder)
  cmake_parse_arguments(PARSE_ARGV 1 argument "" "" "USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${folder}/*.cpp src/${folder}/*.hpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(ampsim_${folder} STATIC ${sources})
  set_target_properties(ampsim_${folder} PROPERTIES LINKER_LANGUAGE CXX)
  target_include_directories(ampsim_${folder} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  list(TRANSFORM argument_USES PREPEND ampsim_)
  target_link_libraries(ampsim_${folder} PUBLIC ${argument_USES} PRIVATE ${argument_LIBRARIES})
  ampsim_compile_by_folder(ampsim_${folder})
endfunction()
