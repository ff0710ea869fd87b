# The emu back end. emulator/CMakeLists.txt adds BATON_KERNEL_SOURCES to `baton-core`, each
# *_typed.hip once for each of BATON_TYPE_LETTERS.

find_package(Threads REQUIRED)

set(BATON_UNUSED_FOLDERS "cpu|vendor")
set(BATON_PRIVATE_LIBRARIES Threads::Threads)

set(BATON_SANITIZERS -fsanitize=address,undefined)
add_compile_options(${BATON_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
add_link_options(${BATON_SANITIZERS})

# The sanitizers' runtime must be the first library that a program loads.
set(BATON_PUBLIC_LIBRARIES ${BATON_SANITIZERS})
set(BATON_PC_LIBS ${BATON_SANITIZERS})
