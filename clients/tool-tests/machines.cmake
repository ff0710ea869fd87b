# Mock roots, with what Linux says about memory on three kinds of machine.

set(machines ${CMAKE_CURRENT_BINARY_DIR}/machines)
target_compile_definitions(baton-tool-tests PRIVATE MACHINES="${machines}")
foreach(machine plain container batch)
    file(WRITE ${machines}/${machine}/proc/meminfo "MemFree: 10 kB\nMemAvailable:  8000000 kB\n")
    file(WRITE ${machines}/${machine}/proc/self/status "Name:\ttool\nVmRSS:\t 1000 kB\n")
endforeach()

file(WRITE ${machines}/container/proc/self/cgroup "5:cpu:/\n4:memory:/docker/hidden\n0::/\n")
file(WRITE ${machines}/container/sys/fs/cgroup/memory/memory.limit_in_bytes "2000000000\n")

file(WRITE ${machines}/batch/proc/self/cgroup "0::/job/step\n")
file(WRITE ${machines}/batch/sys/fs/cgroup/job/memory.max "3000000000\n")
file(WRITE ${machines}/batch/sys/fs/cgroup/job/step/memory.max "max\n")
