# The cpu back end. Each back end's file sets, for library/CMakeLists.txt and install.cmake:
#   BATON_UNUSED_FOLDERS   a regular expression for the others' folders under library/src
#   BATON_PUBLIC_LIBRARIES, BATON_PRIVATE_LIBRARIES
#   BATON_PC_CFLAGS, BATON_PC_LIBS   what users of pkg-config need for the GPU runtime

find_package(OpenMP REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)

set(BATON_UNUSED_FOLDERS "gpu")
set(BATON_PRIVATE_LIBRARIES OpenMP::OpenMP_C Threads::Threads)
