include(${CMAKE_CURRENT_LIST_DIR}/command_line.cmake)

set(converged "[0-9]+, converged\ntrue residual +[0-9.]+e(-09|-[1-9][0-9]|\\+00)\n")
set(exact "iterations +1, converged")

expect(2 "two inputs" s5:2 s5:3)
expect(2 "--method: 'qmr' is not one of cg, bicgstab, gmres, auto" --method qmr s5:2)
expect(2 "--tolerance: '-1' is not a number" --tolerance -1 s5:2)

expect(0 "81 rows, 369 entries.*supplied.*CG with IC0.*${converged}.*factorization.*vector work"
       --profile s5:9)
expect(0 "BiCGStab with ILU0.*${converged}" --preconditioner ilu0 --seed 7 s5:9)
expect(0 "BiCGStab with IC0.*${converged}" --method bicgstab s5:9)
expect(0 "iterations +1, converged" --tolerance 0.5 s5:9)
expect(1 "no convergence in 2 iterations.*try fill=1, --method gmres.*--iterations" --iterations 2 s5:9)
expect(1 "try fill=1, matching=on, --method" --preconditioner ilu0 --iterations 1 s5:9)
expect(0 "CG with IC\\(complete\\).*${exact}" chain:30)
expect(0 "GMRES\\(50\\) with IC0.*${converged}" --method gmres s5:9)
expect(0 "GMRES\\(2\\) with ILU0.*${converged}" --method gmres --restart 2 --preconditioner ilu0 s5:9)
expect(1 "no convergence in 2 iterations.*--restart" --method gmres --iterations 2 s5:9)

# The object's options, and Jacobi.
expect(0 "CG with IC\\(1\\).*\npreconditioner ic\\(1\\), ordering rcm .*${converged}"
       fill=1 s5:9 ordering=rcm)
expect(0 "BiCGStab with ILU0.*ordering colour .*${converged}" "kind=ilu,ordering=colour" s5:9)
expect(0 "ILU\\(2\\).*ordering natural \\(the options" fill=2 --preconditioner ilu0 s5:9)
expect(2 "'fil' is not an option" fil=1 absent.mtx)
expect(2 "'fill' takes a whole number from 0, strong, complete or auto, not 'x'" fill=x absent.mtx)
expect(2 "matching=on .* needs kind=ilu" --preconditioner ic0 matching=on absent.mtx)
string(REPEAT "fill=1," 60 many)
expect(2 "options are too long" ${many} s5:2)
write_matrix(fill=1 "pattern general" "1 1 0")
expect(0 "fill=1: 1 rows" fill=1)
file(REMOVE ${folder}/fill=1)
foreach(method cg bicgstab gmres)
    expect(0 "with Jacobi, [a-z]+ back end\niterations +${converged}"
           --preconditioner jacobi --method ${method} s5:4)
endforeach()
expect(1 "no convergence in 1 it.*try --preconditioner auto" --preconditioner jacobi --iterations 1 s5:4)
expect(2 "jacobi does not go with" --preconditioner jacobi fill=1 s5:4)

# Without fill, an incomplete factorization is complete. Seven rows leave a block to pad.
foreach(preconditioner ic0 ilu0 ildlt0)
    expect(0 "${exact}" --preconditioner ${preconditioner} band:7:2)
    expect(0 "blocks of 3.*${exact}" --preconditioner ${preconditioner} --block 3 band:7:2)
endforeach()

write_matrix(pattern.mtx "pattern general" "3 3 2" "2 1" "1 3")
expect(0 "only a pattern. 3 diagonal entries added.*ILU0.*${converged}" fill=0 pattern.mtx)

# The factors are exact, so U's first pivot is the first row's degree + 0.001.
write_matrix(path.mtx "pattern symmetric" "3 3 2" "2 1" "3 2")
expect(0 "supplied, a Laplacian.*${exact}"
       --pattern-values laplacian --preconditioner ilu0 --factors path path.mtx)
file(READ ${folder}/path-U.mtx factor)
if(NOT factor MATCHES "\n1 1 1.00099+[0-9]*\n1 2 -1\n2 2 1.0019990009[0-9]*\n2 3 -1\n")
    message(FATAL_ERROR "Wanted the Laplacian's factor, and got\n${factor}")
endif()

expect(0 "real symmetric\nsolver +CG with IC0.*${converged}"
       --pattern-values laplacian fill=0 triangles:40:rcm)
expect(0 "real\nsolver +BiCGStab with ILU0.*${converged}" fill=0 vortex7:3:10)
expect(0 "squared:pattern.mtx: 3 rows, 6 entries.*${exact}" squared:pattern.mtx)
write_matrix(folder/one.mtx "pattern general" "1 1 0")
expect(0 "squared:one +\\|.* squared:s5:2 +\\|.*generated: Baton solved 1 of 1.*files: "
       --compare --time 0 squared:folder squared:s5:2)
write_matrix(large "pattern general" "1 1 0")
expect(0 "large: 1 rows" large)
expect(1 "lu: renumbers the rows" squared:lu:s5:2 --rhs path.mtx)
if(SUITESPARSE)
    foreach(input vortex5:6:10 s7:3 pattern.mtx)
        expect(0 "${exact}" ordering=natural lu:${input})
    endforeach()
else()
    expect(1 "lu:s5:2: this build has no minimum-degree order.*libsuitesparse-dev" lu:s5:2)
endif()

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
expect(0 "rows matched.*${exact}" missing.mtx)
expect(1 "row 2 has a zero on the diagonal" --preconditioner jacobi missing.mtx)
write_matrix(swap.mtx "real symmetric" "2 2 1" "2 1 100")
expect(1 "row 1 has a zero pivot. try .*zero on the diagonal, matching=on" --preconditioner ilu0 swap.mtx)
expect(0 "rows matched.*${exact}" --preconditioner ilu0 matching=on swap.mtx)
foreach(options "--method;gmres" "--preconditioner;ildlt0" "--block;2")
    expect(0 "at least 0.01\n.*${converged}" --boost 1e-4 ${options} swap.mtx)
endforeach()
expect(2 "IC0 has no --boost.*--shift" --boost 1 --preconditioner ic0 s5:2)
expect(0 "${exact}" --block 2 missing.mtx)
write_matrix(singular.mtx "real symmetric" "2 2 3" "1 1 1" "2 1 2" "2 2 4")
foreach(preconditioner ic0 ilu0 ildlt0)
    expect(1 "row 2 has a zero pivot. try shift=auto"
           --shift 0 --preconditioner ${preconditioner} singular.mtx)
endforeach()
expect(1 "block row 1 has a zero pivot" --shift 0 --block 2 singular.mtx)
expect(0 "shift +0.001 of the diagonal.*${converged}" singular.mtx)
expect(0 "shift +0.5 of the diagonal\n.*${converged}" --shift 0.5 --preconditioner ilu0 singular.mtx)

# Kershaw's matrix is positive definite. With d = 3 (1 + shift), IC0's last pivot is positive from
# d = 2 sqrt(3), a shift of 0.155.
write_matrix(kershaw.mtx "real symmetric" "4 4 8" "1 1 3" "2 2 3" "3 3 3" "4 4 3"
             "2 1 -2" "3 2 -2" "4 3 -2" "4 1 2")
foreach(options "fill=0" "--block;1;fill=0" "--preconditioner;ic0")
    expect(0 "shift +0.256 of the diagonal\n.*${converged}" ${options} kershaw.mtx)
endforeach()
expect(0 "MB\niterations" --shift 0 fill=0 kershaw.mtx)
expect(1 "row 4 has a negative pivot. try shift=auto" shift=0 ordering=natural kershaw.mtx)
expect(0 "MB\npivots +1 negative\niterations" --preconditioner ildlt0 kershaw.mtx)
expect(0 "shift +0.16 of the diagonal\n" --shift 0.16 kershaw.mtx)
expect(1 "try fill=1, kind=ildlt if" ordering=natural --iterations 1 kershaw.mtx)
expect(1 "try --shift auto" --shift 0 fill=0 --iterations 1 kershaw.mtx)
write_matrix(saddle.mtx "real symmetric" "2 2 3" "1 1 1" "2 1 1e6" "2 2 1")
expect(1 "not definite, so try kind=ildlt" --preconditioner ic0 saddle.mtx)
expect(0 "${exact}" --preconditioner ildlt0 --method gmres saddle.mtx)

write_matrix(nan.mtx "real general" "2 2 2" "1 1 1" "2 2 nan")
expect(1 "entry \\(2, 2\\) is not finite" nan.mtx)

include(${CMAKE_CURRENT_LIST_DIR}/solve_files.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/solve_outputs.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/solve_accuracy.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/solve_compare.cmake)

expect_progress("~reading, 0%~.*~factorizing~solver.*~writing x.mtx~time"
                kershaw.mtx --solution x.mtx)

if(NOT DOUBLE_ONLY)
    set(ring "4 4 8" "1 1 6 0" "2 2 6 0" "3 3 6 0" "4 4 6 0"
             "2 1 1 2" "3 2 0 1" "4 3 2 -1" "4 1 1 1")
    write_matrix(hermitian.mtx "complex hermitian" ${ring})
    write_matrix(complex.mtx "complex symmetric" ${ring})
    expect(0 "complex Hermitian.*CG with IC0.*iterations +[2-4], converged" fill=0 hermitian.mtx)
    expect(0 "CG with ILDLT0.*iterations +[2-4], converged" --preconditioner ildlt0 hermitian.mtx)
    expect(0 "${exact}" --block 3 hermitian.mtx)
    expect(0 "complex\n.*BiCGStab with ILU0.*iterations +[2-4], converged" fill=0 complex.mtx)
    expect(0 "GMRES.*iterations +[2-4], converged" fill=0 --method gmres complex.mtx)
    expect(0 "Jacobi.*iterations +[2-4], converged" --preconditioner jacobi complex.mtx)
endif()

# The flags for the caller's order get each of these real matrices solved.
if(EXISTS ${MATRICES}/nos1.mtx.gz AND NOT BACKEND STREQUAL "emu")
    expect(0 "shift +0.256.*iterations +2[0-9][0-9], converged" --preconditioner ic0
           ${MATRICES}/nos1.mtx.gz)
    expect(0 "${converged}" --boost 1e-4 ${MATRICES}/coupled.mtx.gz)
    expect(0 "${converged}" --boost 1e-2 --method gmres --restart 479 ${MATRICES}/west0479.mtx.gz)
endif()
