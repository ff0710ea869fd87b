# What the scripts that test the tools' command lines share. TOOL is the program.
cmake_minimum_required(VERSION 3.22)

get_filename_component(folder ${TOOL} NAME)
set(folder ${CMAKE_CURRENT_BINARY_DIR}/${folder}-inputs)
file(REMOVE_RECURSE ${folder})
file(MAKE_DIRECTORY ${folder})

# Runs the tool on the further arguments, and leaves its standard output in `output`. The pattern
# must match standard output if the status is 0, and otherwise standard error. A command in
# `launcher` starts the tool.
function(expect status pattern)
    execute_process(COMMAND ${launcher} ${TOOL} ${ARGN} WORKING_DIRECTORY ${folder}
                    RESULT_VARIABLE result OUTPUT_VARIABLE output ERROR_VARIABLE errors)
    set(text "${errors}")
    if(status EQUAL 0)
        set(text "${output}")
    endif()
    if(NOT result STREQUAL status OR NOT text MATCHES "${pattern}")
        message(SEND_ERROR "${ARGN}: wanted status ${status} and '${pattern}', got ${result}\n"
                            " ${output}\n ${errors}")
    endif()
    set(output "${output}" PARENT_SCOPE)
endfunction()

# The further arguments are the lines after the banner.
function(write_matrix name kind)
    list(JOIN ARGN "\n" lines)
    file(WRITE "${folder}/${name}" "%%MatrixMarket matrix coordinate ${kind}\n${lines}\n")
endfunction()

# On a terminal the progress must match the pattern, and be erased before each line. Elsewhere there
# must be none.
function(expect_progress pattern)
    execute_process(COMMAND ${TOOL} ${ARGN} WORKING_DIRECTORY ${folder}
                    OUTPUT_QUIET ERROR_VARIABLE errors)
    if(errors)
        message(FATAL_ERROR "${ARGN}: '${errors}' on standard error")
    endif()
    find_program(terminal script)
    if(NOT terminal)
        message(STATUS "No program 'script' to stand for a terminal: progress is not checked")
        return()
    endif()
    list(JOIN ARGN " " arguments)
    execute_process(COMMAND ${CMAKE_COMMAND} -E env TERM=xterm
                            ${terminal} -qec "'${TOOL}' ${arguments}" /dev/null
                    WORKING_DIRECTORY ${folder} INPUT_FILE /dev/null OUTPUT_VARIABLE screen)
    string(ASCII 27 escape)
    string(REPLACE "\r${escape}[K" "~" screen "${screen}")
    string(REGEX REPLACE "~[^\n]*~" "" remains "${screen}")
    if(NOT screen MATCHES "${pattern}" OR remains MATCHES "~")
        message(FATAL_ERROR "${ARGN}: wanted '${pattern}', all erased, and got\n${screen}")
    endif()
endfunction()

expect(0 "^Usage: .*s27:N.*Exit status" --help)
expect(2 "no input.*--help")
expect(2 "unknown option --frobnicate" s5:2 --frobnicate)
expect(2 "unknown option -xyz" -xyz s5:2)
expect(2 "--block needs a value" s5:2 --block)
expect(2 "--block: '0' is not a whole number from 1" --block 0 s5:2)

write_matrix(wide.mtx "real general" "2 3 1" "1 1 1")
write_matrix(broken.mtx "real general" "2 2 1" "1 1 x")
expect(1 "absent.mtx: cannot open: No such file" absent.mtx)
expect(1 "wide.mtx: the matrix is 2 x 3" wide.mtx)
expect(1 "broken.mtx: line 3: value 'x'" broken.mtx)
expect(1 "band:4: expected band:N:W" band:4)

# A bad environment variable is named.
set(variables BATON_HANDOFF BATON_PLAN BATON_CLUSTER BATON_COSTS)
if(BACKEND STREQUAL "cpu")
    list(APPEND variables BATON_CPU_SCHEDULE)
endif()
foreach(variable IN LISTS variables)
    set(launcher ${CMAKE_COMMAND} -E env ${variable}=nonsense)
    expect(1 "${variable}[^\n]*nonsense" s5:2)
endforeach()
unset(launcher)
