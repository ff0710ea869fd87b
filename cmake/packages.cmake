# CPack: a tarball that unpacks anywhere, and a .deb for /opt/baton. In /usr, the headers would
# collide with those of rocSPARSE and HIP.

set(CPACK_GENERATOR TGZ)
find_program(BATON_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(BATON_DPKG_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_NAME baton-${BATON_BACKEND})
set(CPACK_PACKAGE_FILE_NAME
    ${CPACK_PACKAGE_NAME}-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The Baton contributors" CACHE STRING "The Maintainer field of the .deb")
set(CPACK_PACKAGE_DESCRIPTION
    "The library for the ${BATON_BACKEND} back end, with its headers, tools and manual.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR "")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The back ends' packages hold the same files, so each takes another's place.
foreach(relation PROVIDES CONFLICTS REPLACES)
    set(CPACK_DEBIAN_PACKAGE_${relation} baton)
endforeach()

set(CPACK_BATON_BINDIR ${CMAKE_INSTALL_BINDIR})
set(CPACK_BATON_LIBDIR ${CMAKE_INSTALL_LIBDIR})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/deb-prefix.cmake)
include(CPack)
