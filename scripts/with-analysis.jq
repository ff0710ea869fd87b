# Usage: baton-bench --json INPUT... | jq -rsf scripts/with-analysis.jq
# The peer's time over Baton's for an analysis and then ten solves, or one factorization. Prints the
# set, the routine, the geometric mean and the lowest. `--arg solves 1` sets another number of solves.
map(select(.record == "result" and .ratio != null)
    | (if .routine | test("sv|sm") then $ARGS.named.solves // 10 | tonumber else 1 end) as $runs
    | {line: [if .matrix | test("[.]mtx") then "files" else "generated" end, .routine],
       ratio: ((.peer.analysis_us + $runs * .peer.time_us)
               / (.baton.analysis_us + $runs * .baton.time_us))})
| group_by(.line)[]
| .[0].line + (map(.ratio) | [(map(log) | add / length | exp), min] | map(. * 100 | round / 100))
| @tsv
