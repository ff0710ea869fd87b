# Run by CPack on the .deb's files. Shows the shell and pkg-config the way to /opt/baton, which
# find_package searches by itself.

set(root ${CPACK_TEMPORARY_DIRECTORY})
set(prefix ${CPACK_PACKAGING_INSTALL_PREFIX})

file(GLOB tools RELATIVE ${root} ${root}${prefix}/${CPACK_BATON_BINDIR}/*)
foreach(tool IN LISTS tools)
    cmake_path(GET tool FILENAME name)
    file(MAKE_DIRECTORY ${root}/usr/bin)
    file(CREATE_LINK ../../${tool} ${root}/usr/bin/${name} SYMBOLIC)
endforeach()

# Not a link, since the file's paths start from the folder in which it was found.
set(folder ${prefix}/${CPACK_BATON_LIBDIR}/pkgconfig)
file(READ ${root}${folder}/baton.pc text)
string(REPLACE "\${pcfiledir}" "\${pcfiledir}/../../..${folder}" text "${text}")
file(WRITE ${root}/usr/share/pkgconfig/baton.pc "${text}")
