include(${CMAKE_CURRENT_LIST_DIR}/command_line.cmake)

set(converged "[0-9]+, converged\ntrue residual +[0-9.]+e(-09|-[1-9][0-9]|\\+00)\n")
set(exact "iterations +1, converged")

expect(2 "two inputs" s5:2 s5:3)
expect(2 "--method: 'gmres' is not one of cg, bicgstab, auto" --method gmres s5:2)
expect(2 "--tolerance: '-1' is not a number" --tolerance -1 s5:2)

expect(0 "25 rows, 105 entries.*supplied.*CG with IC0.*${converged}.*factorization.*vector work"
       s5:5)
expect(0 "BiCGStab with ILU0.*${converged}" --preconditioner ilu0 --seed 7 s5:5)
expect(0 "BiCGStab with IC0.*${converged}" --method bicgstab s5:5)
expect(0 "iterations +1, converged" --tolerance 0.5 s5:5)
expect(1 "no convergence in 2 iterations.*--iterations" --iterations 2 s5:5)

# Without fill, an incomplete factorization is complete. Seven rows leave a block to pad.
foreach(preconditioner ic0 ilu0 ildlt0)
    expect(0 "${exact}" --preconditioner ${preconditioner} band:7:2)
    expect(0 "blocks of 3.*${exact}" --preconditioner ${preconditioner} --block 3 band:7:2)
endforeach()

write_matrix(pattern.mtx "pattern general" "3 3 2" "2 1" "1 3")
expect(0 "only a pattern. 3 diagonal entries added.*ILU0.*${converged}" pattern.mtx)

foreach(exponent -200 200)
    write_matrix(scaled.mtx "real symmetric" "2 2 3"
                 "1 1 2e${exponent}" "2 1 1e${exponent}" "2 2 3e${exponent}")
    expect(0 "${exact}" scaled.mtx)
endforeach()

write_matrix(indefinite.mtx "real symmetric" "2 2 3" "1 1 1" "2 1 2" "2 2 -1")
expect(0 "BiCGStab with ILDLT0.*${exact}" --preconditioner ildlt0 indefinite.mtx)
expect(1 "positive diagonal.*ildlt0" --preconditioner ic0 indefinite.mtx)

write_matrix(general.mtx "real general" "2 2 3" "1 1 1" "2 1 2" "2 2 1")
expect(1 "not Hermitian.*ilu0" --preconditioner ildlt0 general.mtx)
expect(1 "not Hermitian.*bicgstab" --method cg general.mtx)

write_matrix(missing.mtx "real general" "2 2 3" "1 1 1" "1 2 1" "2 1 2")
expect(1 "zero pivot in row 2: the row has no diagonal entry" missing.mtx)
expect(0 "${exact}" --block 2 missing.mtx)
write_matrix(singular.mtx "real symmetric" "2 2 3" "1 1 1" "2 1 2" "2 2 4")
foreach(preconditioner ic0 ilu0 ildlt0)
    expect(1 "zero pivot in row 2: elimination cancels"
           --preconditioner ${preconditioner} singular.mtx)
endforeach()
expect(1 "zero pivot in block row 1" --block 2 singular.mtx)
write_matrix(nan.mtx "real general" "2 2 2" "1 1 1" "2 2 nan")
expect(1 "entry \\(2, 2\\) is not finite" nan.mtx)

if(NOT DOUBLE_ONLY)
    set(ring "4 4 8" "1 1 6 0" "2 2 6 0" "3 3 6 0" "4 4 6 0"
             "2 1 1 2" "3 2 0 1" "4 3 2 -1" "4 1 1 1")
    write_matrix(hermitian.mtx "complex hermitian" ${ring})
    write_matrix(complex.mtx "complex symmetric" ${ring})
    expect(0 "complex Hermitian.*CG with IC0.*iterations +[2-4], converged" hermitian.mtx)
    expect(0 "CG with ILDLT0.*iterations +[2-4], converged" --preconditioner ildlt0 hermitian.mtx)
    expect(0 "${exact}" --block 3 hermitian.mtx)
    expect(0 "complex\n.*BiCGStab with ILU0.*iterations +[2-4], converged" complex.mtx)
endif()
