cmake_minimum_required(VERSION 3.22)
project(ampsim VERSION 0.2.0 LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(AMPSIM_TESTS "Build the tests" ON)
string(COMPARE EQUAL ${CMAKE_BUILD_TYPE} Release is_release)
option(AMPSIM_UNITY "Compile each folder as one unit" ${is_release})
option(AMPSIM_WARNINGS_AS_ERRORS "Fail on a compiler warning" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/components.cmake)
include(cmake/embed.cmake)

# One library for each folder of src/. scripts/check-layers holds includes to these USES lists.
ampsim_library(core LIBRARIES PkgConfig::utf8proc spdlog::spdlog tomlplusplus::tomlplusplus)
ampsim_library(expr USES core LIBRARIES PkgConfig::re2 PkgConfig::utf8proc)
ampsim_library(formats USES expr core LIBRARIES PkgConfig::utf8proc)
ampsim_library(bynet USES core LIBRARIES MPI::MPI_C PkgConfig::xxhash)
ampsim_library(plans USES expr core LIBRARIES Boost::serialization)
ampsim_library(amp USES plans bynet formats expr core LIBRARIES HDF5::HDF5 PkgConfig::xxhash
               hwy::hwy_contrib)
ampsim_library(pe USES plans bynet expr core LIBRARIES SQLite::SQLite3 nlohmann_json::nlohmann_json
               PkgConfig::xxhash ZLIB::ZLIB)
ampsim_library(bteq USES pe formats core)
ampsim_library(tuning USES bteq pe plans formats core
               LIBRARIES tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json ZLIB::ZLIB)
ampsim_library(cli USES tuning bteq pe plans bynet amp formats expr core
               LIBRARIES CLI11::CLI11 PkgConfig::edit)
target_link_libraries(ampsim_core PUBLIC fmt::fmt)
ampsim_embed_configs(ampsim_tuning profiles cases workloads studies)
ampsim_embed_page_files(ampsim_tuning)
target_compile_definitions(ampsim_cli PRIVATE AMPSIM_VERSION="${PROJECT_VERSION}")

# These hold the loops over rows; the rest gains nothing from the longer compile.
ampsim_optimise_loops(ampsim_core ampsim_expr ampsim_formats ampsim_amp)

add_executable(ampsim src/cli/main.cpp)
target_link_libraries(ampsim PRIVATE ampsim_cli)
include(cmake/install.cmake)

if(AMPSIM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
