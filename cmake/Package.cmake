# The Debian package. It leaves out knight-mpi, which should be built with the cluster's own MPI.

install(FILES LICENSE TYPE DOC RENAME copyright COMPONENT debian EXCLUDE_FROM_ALL)
if(have_cadical)
  # CaDiCaL is linked in, so its notice must travel with the binaries.
  install(FILES /usr/share/doc/libcadical-dev/copyright TYPE DOC RENAME copyright.cadical
          COMPONENT debian EXCLUDE_FROM_ALL OPTIONAL)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_CMAKE_PROJECTS
  ${PROJECT_BINARY_DIR} knight main /
  ${PROJECT_BINARY_DIR} knight debian /)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The knight developers")
set(CPACK_PACKAGE_DESCRIPTION "The knight command, and libknight with its header.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps cannot see cairo, which is loaded at run time.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libcairo2)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-dejavu-core)
# For linking libknight.a.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libgmp-dev, libjansson-dev, libcgif-dev, libcadical-dev, g++")
include(CPack)
