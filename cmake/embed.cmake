# ampsim_embed_configs(TARGET FOLDER...) builds every file under configs/FOLDER into TARGET, as the
# definition of shipped_files() in src/tuning/shipped_files.hpp.
function(ampsim_embed_configs target)
  set(root ${PROJECT_SOURCE_DIR}/configs)
  list(TRANSFORM ARGN REPLACE ".+" "${root}/\\0/*" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE ${root} ${patterns})

  set(entries "")
  foreach(path IN LISTS paths)
    file(READ ${root}/${path} text)
    string(APPEND entries "    {\"${path}\", R\"shipped(${text})shipped\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${root}/${path})
  endforeach()

  set(source ${PROJECT_BINARY_DIR}/generated/shipped_files.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "tuning/shipped_files.hpp"

static constexpr ampsim::tuning::ShippedFile kFiles[] = {
@entries@};

std::span<const ampsim::tuning::ShippedFile> ampsim::tuning::shipped_files() {
  return kFiles;
}
]])
  target_sources(${target} PRIVATE ${source})
endfunction()
