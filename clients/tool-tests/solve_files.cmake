# baton-solve's right-hand sides, solutions and factors. The arithmetic is exact.

# The further arguments are the lines after the banner.
function(expect_file name kind)
    list(JOIN ARGN "\n" lines)
    file(READ ${folder}/${name} text)
    if(NOT text STREQUAL "%%MatrixMarket matrix ${kind} general\n${lines}\n")
        message(FATAL_ERROR "${name}: wanted\n${lines}\ngot\n${text}")
    endif()
    file(REMOVE ${folder}/${name})
endfunction()

write_matrix(a.mtx "real symmetric" "3 3 5" "1 1 4" "2 1 2" "2 2 17" "3 2 4" "3 3 5")
file(WRITE ${folder}/b.mtx "%%MatrixMarket matrix array real general\n3 1\n0\n-20\n7\n")
set(unit_lower "coordinate real" "3 3 5" "1 1 1" "2 1 0.5" "2 2 1" "3 2 0.25" "3 3 1")

expect(0 "${exact}" a.mtx --rhs b.mtx --solution x.mtx --factors f)
expect_file(x.mtx "array real" "3 1" 1 -2 3)
expect_file(f-L.mtx "coordinate real" "3 3 5" "1 1 2" "2 1 1" "2 2 4" "3 2 1" "3 3 2")
expect(0 "${exact}" a.mtx --preconditioner ilu0 --factors f)
expect_file(f-L.mtx ${unit_lower})
expect_file(f-U.mtx "coordinate real" "3 3 5" "1 1 4" "1 2 2" "2 2 16" "2 3 4" "3 3 4")
expect(0 "${exact}" a.mtx --preconditioner ildlt0 --factors f)
expect_file(f-L.mtx ${unit_lower})
expect_file(f-D.mtx "coordinate real" "3 3 3" "1 1 4" "2 2 16" "3 3 4")

# Blocks add their zeros, and the padding is left out.
expect(0 "${exact}" a.mtx --block 2 --rhs b.mtx --solution x.mtx --factors f)
expect_file(x.mtx "array real" "3 1" 1 -2 3)
expect_file(f-L.mtx "coordinate real" "3 3 6" "1 1 2" "2 1 1" "2 2 4" "3 1 0" "3 2 1" "3 3 2")

# A reordering is written too: P A Q = L U.
write_matrix(cycle.mtx "real general" "3 3 3" "1 2 2" "2 3 4" "3 1 8")
foreach(block 1 2)
    expect(0 "${exact}" cycle.mtx --block ${block} --factors f matching=on)
    expect_file(f-P.mtx "coordinate real" "3 3 3" "1 3 1" "2 1 1" "3 2 1")
    expect_file(f-Q.mtx "coordinate real" "3 3 3" "1 1 1" "2 2 1" "3 3 1")
    file(READ ${folder}/f-U.mtx factor)
    if(NOT factor MATCHES "\n1 1 8\n.*2 2 2\n.*3 3 4\n")
        message(FATAL_ERROR "Wanted the pivots 8, 2 and 4, and got\n${factor}")
    endif()
endforeach()
expect(0 "${converged}" chain:5 --factors f ordering=colour)
expect_file(f-P.mtx "coordinate real" "5 5 5" "1 1 1" "2 3 1" "3 5 1" "4 2 1" "5 4 1")
expect_file(f-Q.mtx "coordinate real" "5 5 5" "1 1 1" "2 4 1" "3 2 1" "4 5 1" "5 3 1")

write_matrix(row.mtx "integer general" "1 3 2" "1 3 7" "1 2 -20")
expect(0 "${exact}" a.mtx --rhs row.mtx --solution x.mtx.gz)
file(READ ${folder}/x.mtx.gz magic LIMIT 2 HEX)
if(NOT magic STREQUAL "1f8b")
    message(FATAL_ERROR "x.mtx.gz is not gzip")
endif()
write_matrix(identity.mtx "real general" "3 3 3" "1 1 1" "2 2 1" "3 3 1")
expect(0 "${exact}" identity.mtx --rhs x.mtx.gz --solution x.mtx)
expect_file(x.mtx "array real" "3 1" 1 -2 3)

# A locale with a decimal comma changes neither what is read nor what is written.
write_matrix(points.mtx "real general" "3 1 2" "1 1 0.5" "2 1 2.5D-1")
set(ENV{LC_ALL} de_DE)
expect(0 "${exact}" identity.mtx --rhs points.mtx --solution x.mtx)
unset(ENV{LC_ALL})
expect_file(x.mtx "array real" "3 1" 0.5 0.25 0)

write_matrix(zero.mtx "real general" "3 1 0")
expect(0 "iterations +0, converged" a.mtx --rhs zero.mtx --solution x.mtx)
expect_file(x.mtx "array real" "3 1" 0 0 0)
write_matrix(extreme.mtx "real general" "3 1 1" "2 1 1.7976931348623157e308")
expect(0 "${exact}" identity.mtx --preconditioner jacobi --rhs extreme.mtx --solution x.mtx)
expect_file(x.mtx "array real" "3 1" 0 1.7976931348623157e+308 0)
write_matrix(quarter.mtx "real general" "3 3 3" "1 1 0.25" "2 2 0.25" "3 3 0.25")
expect(1 "the solution overflows.*--rhs" quarter.mtx --rhs extreme.mtx --solution x.mtx)

if(NOT DOUBLE_ONLY)
    write_matrix(imaginary.mtx "complex general" "3 1 3" "1 1 8 0" "2 1 4 -20" "3 1 0 7")
    expect(0 "${exact}" a.mtx --rhs imaginary.mtx --solution x.mtx)
    expect_file(x.mtx "array complex" "3 1" "2 1" "0 -2" "0 3")
endif()

# This b lies outside the matrix's range.
write_matrix(rank1.mtx "real symmetric" "2 2 1" "1 1 1")
write_matrix(second.mtx "real general" "2 1 1" "2 1 1")
expect(1 "breakdown in iteration 1.*try --method gmres"
       rank1.mtx --boost 1 --rhs second.mtx --solution x.mtx)
expect(1 "breakdown in iteration 1.*--boost.*singular"
       rank1.mtx --boost 1 --rhs second.mtx --method gmres)
if(EXISTS ${folder}/x.mtx)
    message(FATAL_ERROR "A failed run left a solution")
endif()

write_matrix(places.mtx "pattern general" "3 1 1" "1 1")
write_matrix(infinite.mtx "real general" "3 1 1" "2 1 inf")
expect(1 "--rhs second.mtx: it is 2 x 1, and must be 3 x 1" a.mtx --rhs second.mtx)
expect(1 "--rhs places.mtx: it is a pattern" a.mtx --rhs places.mtx)
expect(1 "--rhs infinite.mtx: entry \\(2, 1\\) is not finite" a.mtx --rhs infinite.mtx)
expect(1 "--rhs broken.mtx: line 3: value 'x'" a.mtx --rhs broken.mtx)
