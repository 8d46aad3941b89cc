# Builds text files into TARGET, as the definition of FUNCTION in src/tuning/shipped_files.hpp.
# A file is known by its path under ROOT, or by its name if it lies elsewhere.
function(ampsim_embed target function root)
  set(entries "")
  foreach(file IN LISTS ARGN)
    cmake_path(IS_PREFIX root ${file} is_under_root)
    if(is_under_root)
      file(RELATIVE_PATH path ${root} ${file})
    else()
      cmake_path(GET file FILENAME path)
    endif()
    file(READ ${file} text)
    string(APPEND entries "    {\"${path}\", R\"shipped(${text})shipped\"sv},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()

  set(source ${PROJECT_BINARY_DIR}/generated/${function}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "tuning/shipped_files.hpp"

using namespace std::string_view_literals;

static constexpr ampsim::tuning::ShippedFile kFiles[] = {
@entries@};

std::span<const ampsim::tuning::ShippedFile> ampsim::tuning::@function@() {
  return kFiles;
}
]])
  target_sources(${target} PRIVATE ${source})
endfunction()

# ampsim_embed_configs(TARGET FOLDER...) embeds every file under configs/FOLDER.
function(ampsim_embed_configs target)
  set(root ${PROJECT_SOURCE_DIR}/configs)
  list(TRANSFORM ARGN REPLACE ".+" "${root}/\\0/*" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  ampsim_embed(${target} shipped_files ${root} ${files})
endfunction()

# Embeds what the HTML pages are made of.
function(ampsim_embed_page_files target)
  set(root ${PROJECT_SOURCE_DIR}/src/tuning)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${root}/*.html ${root}/*.css ${root}/*.js)
  ampsim_embed(${target} page_files ${root} ${files} ${AMPSIM_CHART_JS})
endfunction()
