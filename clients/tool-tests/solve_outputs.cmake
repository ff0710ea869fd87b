# baton-solve harms no file that was there. a.mtx and b.mtx are those of solve_files.cmake.

function(list_files variable)
    file(GLOB paths LIST_DIRECTORIES false ${folder}/*)
    set(listing "")
    foreach(path IN LISTS paths)
        file(MD5 ${path} sum)
        string(APPEND listing "${sum} ${path}\n")
    endforeach()
    set(${variable} "${listing}" PARENT_SCOPE)
endfunction()

function(expect_harmless_failure pattern)
    list_files(before)
    expect(1 "${pattern}" ${ARGN})
    list_files(after)
    if(NOT after STREQUAL before)
        message(FATAL_ERROR "${ARGN}: changed the files from\n${before}to\n${after}")
    endif()
    set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect_refusal_before_work pattern)
    expect_harmless_failure("${pattern}" ${ARGN})
    if(output)
        message(FATAL_ERROR "${ARGN}: was refused only after\n${output}")
    endif()
endfunction()

file(MAKE_DIRECTORY ${folder}/sub)
file(CREATE_LINK a.mtx ${folder}/symbolic.mtx SYMBOLIC)
file(CREATE_LINK ${folder}/a.mtx ${folder}/hard-L.mtx)
file(COPY_FILE ${folder}/general.mtx ${folder}/general-U.mtx)
foreach(name a.mtx sub/../a.mtx symbolic.mtx hard-L.mtx)
    expect_refusal_before_work("--solution: ${name} is also the file of the matrix"
                               a.mtx --solution ${name})
endforeach()
expect_refusal_before_work("a.mtx is also the file of the matrix" squared:a.mtx --solution a.mtx)
expect_refusal_before_work("b.mtx is also the file of --rhs" a.mtx --rhs b.mtx --solution b.mtx)
expect_refusal_before_work("--factors: hard-L.mtx is also the file of the matrix" a.mtx --factors hard)
expect_refusal_before_work("general-U.mtx is also the file of the matrix"
                           general-U.mtx --factors general)
expect_refusal_before_work("new-L.mtx is also the file of --solution"
                           a.mtx --factors new --solution ./new-L.mtx)
expect_refusal_before_work("--history: new.mtx is also the file of --solution"
                           a.mtx --history new.mtx --solution new.mtx)
expect_refusal_before_work("--write-matrix: symbolic.mtx is also the file of the matrix"
                           a.mtx --write-matrix symbolic.mtx)
expect(2 "--write-matrix does not go with" a.mtx --write-matrix new.mtx --solution x.mtx)
expect(0 "^$" poisson5:2 --write-matrix sub/poisson.mtx)
file(READ ${folder}/sub/poisson.mtx written)
if(NOT written MATCHES "\n4 4 12\n1 1 4\n1 2 -1\n1 3 -1\n2 1 -1\n")
    message(FATAL_ERROR "--write-matrix wrote\n${written}")
endif()

# These come before the input's fault.
expect_refusal_before_work("cannot write absent/x.mtx: No such file" broken.mtx --solution absent/x.mtx)
expect_refusal_before_work("--factors: cannot write absent/f-L.mtx: No such file"
                           broken.mtx --factors absent/f)
expect_refusal_before_work("cannot write sub: Is a directory" broken.mtx --solution sub)
expect(1 "cannot write /dev/full: No space" a.mtx --solution /dev/full)
expect(1 "cannot write /dev/full: No space" a.mtx --history /dev/full)

# Under a limit of 512 bytes a file. This matrix's L fits, and its U does not.
set(entries "")
foreach(row RANGE 1 15)
    foreach(column RANGE ${row} 15)
        list(APPEND entries "${row} ${column} 1")
    endforeach()
endforeach()
write_matrix(upper.mtx "real general" "15 15 120" ${entries})
foreach(name old.mtx old.mtx.gz old-L.mtx old-U.mtx)
    file(WRITE ${folder}/${name} "an earlier result")
endforeach()
# In a build for coverage, GCOV_PREFIX keeps the limit from cutting the real counts short.
set(launcher sh -c "ulimit -f 1 && GCOV_PREFIX=/dev/null exec \"$0\" \"$@\"")
foreach(name old.mtx old.mtx.gz new.mtx)
    expect_harmless_failure("cannot write ${name}: File too large" chain:500 --solution ${name})
endforeach()
expect_harmless_failure("cannot write old-U.mtx: File too large" upper.mtx --factors old)
unset(launcher)

# A file that is replaced keeps its permissions, and the links that lead to it.
file(CHMOD ${folder}/old.mtx PERMISSIONS OWNER_READ OWNER_WRITE GROUP_WRITE)
file(CREATE_LINK ../old.mtx ${folder}/sub/link.mtx SYMBOLIC)
expect(0 "${exact}" a.mtx --rhs b.mtx --solution sub/link.mtx)
set(launcher sh -c "umask 027 && exec \"$0\" \"$@\"")
expect(0 "${exact}" a.mtx --rhs b.mtx --solution new.mtx)
unset(launcher)
execute_process(COMMAND stat -c %a old.mtx new.mtx WORKING_DIRECTORY ${folder} OUTPUT_VARIABLE modes)
if(NOT modes STREQUAL "620\n640\n")
    message(FATAL_ERROR "Wanted the permissions 620 and 640, and got\n${modes}")
endif()
expect_file(old.mtx "array real" "3 1" 1 -2 3)

expect(0 "array real general\n3 1\n1\n-2\n3\n" a.mtx --rhs b.mtx --solution /dev/stdout)
