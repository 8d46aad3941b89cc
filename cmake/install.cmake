# The cases, profiles and report pages are built into the program, so it runs from anywhere.
include(GNUInstallDirs)
set_target_properties(ampsim PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ampsim)
install(DIRECTORY configs/studies DESTINATION ${CMAKE_INSTALL_DATADIR}/ampsim)
install(DIRECTORY scripts/slurm DESTINATION ${CMAKE_INSTALL_DATADIR}/ampsim USE_SOURCE_PERMISSIONS
        FILES_MATCHING PATTERN *.sbatch)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The ampsim project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Parallel SQL engine and cluster simulator")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Runs SQL the way Teradata does, on MPI ranks, and shows where the work and the skew fall.")
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
# The libraries are found from the program itself. Only mpirun has to be named.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS openmpi-bin)
set(CPACK_STRIP_FILES ON)
include(CPack)
