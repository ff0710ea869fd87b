# Defines baton::fortran where Fortran is enabled. It is compiled only if something links it.
function(baton_add_fortran_module source)
    if(NOT CMAKE_Fortran_COMPILER_LOADED OR TARGET baton::fortran)
        return()
    endif()
    set(modules ${CMAKE_CURRENT_BINARY_DIR}/baton-modules)
    add_library(baton-fortran STATIC EXCLUDE_FROM_ALL ${source})
    set_target_properties(baton-fortran PROPERTIES
        Fortran_MODULE_DIRECTORY ${modules} POSITION_INDEPENDENT_CODE ON)
    target_include_directories(baton-fortran INTERFACE ${modules})
    target_link_libraries(baton-fortran PUBLIC baton::precond)
    add_library(baton::fortran ALIAS baton-fortran)
endfunction()
