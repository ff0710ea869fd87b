# baton-solve tells the truth about its answer. Its matrices are those of solve.cmake.

# Leaves the file's values in `values`.
function(read_vector name)
    file(STRINGS ${folder}/${name} lines)
    list(SUBLIST lines 2 -1 lines)
    set(values ${lines} PARENT_SCOPE)
endfunction()

function(write_ones name rows)
    string(REPEAT "1\n" ${rows} ones)
    file(WRITE ${folder}/${name} "%%MatrixMarket matrix array real general\n${rows} 1\n${ones}")
endfunction()

expect(0 "row-scaled +[0-9.]+e-(09|1.)\nerror in x +[0-9.]+e-(08|09|1.)\n" s5:9)
expect(0 "${exact}\n.*error in x +1.06e\\+00" singular.mtx) # another of its solutions
expect(0 "row-scaled[^\n]*\ntime" a.mtx --rhs b.mtx)

# The Laplacian on 12 x 12 points, with x = 1 imposed on the edge by a penalty. The edge's rows
# alone make the plain residual small.
set(entries "")
set(penalties "")
foreach(row RANGE 1 144)
    math(EXPR x "(${row} - 1) % 12")
    math(EXPR left "${row} - 1")
    math(EXPR below "${row} - 12")
    if(x EQUAL 0 OR x EQUAL 11 OR row LESS 13 OR row GREATER 132)
        list(APPEND entries "${row} ${row} 10000000004")
        list(APPEND penalties "${row} 1 1e10")
    else()
        list(APPEND entries "${row} ${row} 4")
    endif()
    if(x GREATER 0)
        list(APPEND entries "${row} ${left} -1")
    endif()
    if(below GREATER 0)
        list(APPEND entries "${row} ${below} -1")
    endif()
endforeach()
write_matrix(penalty.mtx "real symmetric" "144 144 408" ${entries})
write_matrix(edge.mtx "real general" "144 1 44" ${penalties})
foreach(method cg bicgstab gmres)
    expect(0 "${converged}" penalty.mtx --rhs edge.mtx --method ${method} --solution x.mtx)
    read_vector(x.mtx)
    list(FILTER values INCLUDE REGEX "^(0\\.99999|1\\.00000|1$)")
    list(LENGTH values right)
    if(NOT right EQUAL 144)
        message(FATAL_ERROR "${method}: only ${right} of 144 values are 1")
    endif()
endforeach()
execute_process(COMMAND ${TOOL} penalty.mtx --rhs edge.mtx --iterations 1 WORKING_DIRECTORY ${folder}
                RESULT_VARIABLE result OUTPUT_VARIABLE output ERROR_VARIABLE errors)
if(NOT result EQUAL 0 OR NOT output MATCHES "1, converged, but not in the row-scaled residual"
   OR NOT errors MATCHES "warning: the row-scaled residual stays at .* x may be wrong")
    message(FATAL_ERROR "Wanted a warning, and got ${result}\n${output}\n${errors}")
endif()

# The run must stop by itself, and its x must be the best that the history shows. The arguments
# follow the most iterations that it may take.
function(expect_stagnation most)
    file(REMOVE ${folder}/x.mtx)
    expect(1 "the true residual stagnates after .* try --tolerance [0-9]" ${ARGN}
           --solution x.mtx --history history.csv)
    string(REGEX MATCH "iterations +([0-9]+), not converged\ntrue residual +([^\n]+)" found "${output}")
    set(iterations ${CMAKE_MATCH_1})
    set(residual ${CMAKE_MATCH_2})
    if(NOT found OR iterations GREATER most OR NOT EXISTS ${folder}/x.mtx)
        message(FATAL_ERROR "${ARGN}: wanted an x within ${most} iterations, and got\n${output}")
    endif()
    file(STRINGS ${folder}/history.csv checks REGEX "^[0-9]+,[^,]*,[0-9]")
    foreach(check IN LISTS checks)
        string(REGEX MATCH "^[^,]*,[^,]*,([0-9])\\.([0-9][0-9])[0-9]*(e[^,]*)" found ${check})
        math(EXPR hundredths "${CMAKE_MATCH_1}${CMAKE_MATCH_2} + 1") # rounded up
        string(REGEX REPLACE "(..)$" ".\\1${CMAKE_MATCH_3}" bound ${hundredths})
        if(NOT residual LESS_EQUAL bound)
            message(FATAL_ERROR "${ARGN}: kept ${residual}, and had ${check}")
        endif()
    endforeach()
endfunction()

write_ones(ones.mtx 16)
foreach(method cg bicgstab gmres)
    expect_stagnation(150 aniso5:4:1.1 --rhs ones.mtx --tolerance 1e-30 --method ${method})
endforeach()
if(EXISTS ${MATRICES}/nos7.mtx.gz AND NOT BACKEND STREQUAL "emu")
    write_ones(ones.mtx 729)
    expect(0 "error in x [^\n]*ill-conditioned" ${MATRICES}/nos7.mtx.gz)
    expect_stagnation(300 ${MATRICES}/nos7.mtx.gz --rhs ones.mtx)
endif()

# Unpreconditioned in effect, GMRES(1) makes no progress on a rotation.
write_matrix(rotation.mtx "real general" "2 2 4" "1 1 1e-9" "1 2 1" "2 1 -1" "2 2 1e-9")
expect(1 "stagnates after [1-9] iterations. the residual is 1.00e\\+00. .*a larger --restart"
       rotation.mtx --preconditioner jacobi --method gmres --restart 1)

# The history has a row for each iteration, after a failure too.
set(value "[0-9]\\.[0-9]+e[-+][0-9]+")
foreach(method cg bicgstab gmres)
    expect(1 "no convergence" s5:9 --iterations 2 --method ${method} --history history.csv)
    file(READ ${folder}/history.csv text)
    string(CONCAT wanted "^iteration,recurred_residual,true_residual,row_scaled_residual\n"
           "0,1.000000e\\+00,1.000000e\\+00,1.000000e\\+00\n1,${value},,\n"
           "2,([0-9.][0-9.][0-9.][0-9.])[^,]*,([0-9.][0-9.][0-9.][0-9.])[^,]*,${value}\n$")
    if(NOT text MATCHES "${wanted}" OR NOT CMAKE_MATCH_1 STREQUAL CMAKE_MATCH_2)
        message(FATAL_ERROR "${method}: the history is\n${text}")
    endif()
endforeach()
expect(0 "${exact}" identity.mtx --preconditioner jacobi --history history.svg)
file(READ ${folder}/history.svg text)
if(NOT text MATCHES "^<svg .*>1e-8<.*points='70.0,40.0 690.0,370.0 '.*</svg>\n$")
    message(FATAL_ERROR "Wanted a line from corner to corner, and got\n${text}")
endif()
