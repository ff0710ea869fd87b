# The emu back end: the kernels compiled as C++, and the device that runs them.

add_library(baton-emulator-headers INTERFACE)
target_include_directories(baton-emulator-headers INTERFACE .)
target_link_libraries(baton-emulator-headers INTERFACE baton-internals)

# The device is not instrumented: it switches stacks, and its caches read whole lines, past the
# ends of arrays. target.h shows each access to the sanitizers.
set(device_sources caches.c fiber.c lanes.c scheduler.c support.c)
set_source_files_properties(${device_sources} PROPERTIES
    COMPILE_OPTIONS "-O2;-fno-sanitize=all;-fcf-protection=none")
add_library(baton-emulator OBJECT ${device_sources} launch.c settings.c sort.c)
target_link_libraries(baton-emulator PRIVATE baton-emulator-headers)
target_sources(baton-core PRIVATE $<TARGET_OBJECTS:baton-emulator>)

# The sanitizer's heap of stack frames knows nothing of lanes, and is slow.
set(kernel_flags -Og -g1 -fno-exceptions -fno-rtti -fno-math-errno
    $<$<CXX_COMPILER_ID:GNU>:--param=asan-use-after-return=0>
    $<$<CXX_COMPILER_ID:Clang>:-fsanitize-address-use-after-return=never>)

# Further arguments are .hip files, which `name` compiles for `target`.
function(baton_emulate_kernels target name)
    if(ARGN)
        set_source_files_properties(${ARGN} PROPERTIES LANGUAGE CXX)
        add_library(${name} OBJECT ${ARGN})
        target_link_libraries(${name} PRIVATE baton-emulator-headers)
        target_compile_options(${name} PRIVATE ${kernel_flags})
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:${name}>)
    endif()
endfunction()

# The same for any of the library's kernels, with each *_typed.hip once for each type.
function(baton_emulate_library_kernels target name)
    set(untyped ${ARGN})
    set(typed ${ARGN})
    list(FILTER untyped EXCLUDE REGEX "(_typed|/vendor/[a-z]+)\\.hip$")
    list(FILTER typed INCLUDE REGEX "_typed\\.hip$")
    baton_emulate_kernels(${target} ${name} ${untyped})
    foreach(letter IN LISTS BATON_TYPE_LETTERS)
        baton_emulate_kernels(${target} ${name}-${letter} ${typed})
        target_compile_definitions(${name}-${letter} PRIVATE BT_TYPE_LETTER=${letter})
    endforeach()
endfunction()

baton_emulate_library_kernels(baton-core baton-kernels ${BATON_KERNEL_SOURCES})
baton_emulate_library_kernels(baton-object baton-object-kernels ${BATON_OBJECT_KERNEL_SOURCES})

if(BATON_BUILD_TESTS)
    add_subdirectory(tests)
endif()
