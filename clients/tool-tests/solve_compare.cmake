# baton-solve --compare. Its matrices are those of solve.cmake.

set(time " +[0-9.]+ \\([0-9]+\\) \\|")
set(peers "( +[-0-9.> (fails)]+ \\|)*")
set(row "\\| kershaw +\\| +4 \\| CG +\\|${time}${peers}${time} [a-z, ]+\\|( +[0-9.]+ \\|)+\n")
expect(0 "${row}\\| s5:3 .*generated: Baton solved 1 of 1.*the best peer.*Jacobi.*files: "
       --compare --time 0 kershaw.mtx s5:3)
expect(0 "\\| BiCGStab \\| +fails \\|.* - \\|\n.*files: Baton solved 1 of 1" --compare --time 0 missing.mtx)
expect(1 "swap.mtx: Baton: row 1 has a zero pivot" --compare --time 0 --preconditioner ilu0 swap.mtx)
expect(0 "files: Baton solved 1 of 1" --compare --time 0 --preconditioner ilu0 --timing-values swap.mtx)
expect(1 "absent.mtx: cannot open" --compare --time 0 absent.mtx s5:2)
if(NOT output MATCHES "generated: Baton solved 1 of 1")
    message(FATAL_ERROR "An unreadable input ended the comparison:\n${output}")
endif()

# Full fill is exact.
expect(0 "Jacobi \\| +Baton \\| +fill=9 \\| ordering .*\\(1\\) \\| [a-z].*generated: fill=9 solved 1 of 1"
       --compare --time 0 --no-peer --try fill=9 s5:3)
expect(0 "GMRES.*solved 1 of 1" --compare --time 0 --patience 0 --method gmres --block 2 s5:3)

expect(2 "--compare does not go with" --compare --solution x.mtx s5:2)
expect(2 "need --compare" --try fill=1 s5:2)
expect(2 "'fil' is not an option" --compare --try fil=1 s5:2)
expect(2 "--patience: below 1" --compare --patience 0.5 s5:2)
