"""The rules, one function each, which is true where the kernel obeys it.

A rule's docstring is the message for a kernel that does not.
"""

import re
from collections.abc import Callable

from counts import COUNT_RULES
from flow import ENTRY, Flow
from kernels import Kernel
from targets import AMD_TARGETS

PROTOCOLS = ("fence", "by_flag", "by_value")
LDS_ATOMIC = r"^ds_(add|sub|min|max|or|and)_"
RETURNING_ADD = r"^(global|flat)_atomic_add.*\b(glc|sc0|TH_ATOMIC_RETURN)\b"


def protocol_of(kernel: Kernel) -> str | None:
    return next((name for name in PROTOCOLS if name in kernel.name), None)


def gathers_totals(kernel: Kernel) -> bool:
    return re.match(r"find_levels|survey_", kernel.name) is not None


class Code:
    """An AMD kernel's instructions by their roles. Flags are bytes, and results are wider."""

    def __init__(self, kernel: Kernel, flow: Flow) -> None:
        self.kernel = kernel
        self.flow = flow
        self.target = AMD_TARGETS[kernel.target]
        self.protocol = protocol_of(kernel)
        self.has_flags = self.protocol in ("by_flag", "fence")
        self.relaxed = self.protocol == "by_flag" and self.target.relaxed_flags
        self.fenced = self.has_flags and not self.relaxed
        self.unfenced = self.protocol is not None and not self.fenced

        self.bytes = flow.find(r"^(global|flat)_(load|store)_\w*(byte|[uib]8)")
        self.loads = flow.find(r"^(global|flat)_load")
        self.stores = flow.find(r"^(global|flat)_store")
        self.device_loads = self.loads & flow.find(self.target.device_load)
        self.device_stores = self.stores & flow.find(self.target.device_store)
        self.flag_polls = self.device_loads & self.bytes
        self.flag_stores = self.stores & self.bytes if self.has_flags else set()
        self.store_waits = flow.find(self.target.store_wait)
        self.sleeps = flow.find(r"^s_sleep")
        self.wait_loops = [flow.innermost_loop(sleep) for sleep in self.sleeps]
        self.waits = bool(self.sleeps) or any(map(flow.in_loop, self.device_loads))

    def until_next_handoff(self, loop: set[int]) -> set[int]:
        return self.flow.after(loop, (self.flag_polls - loop) | self.flag_stores)


def no_spills(kernel: Kernel) -> bool:
    """spills registers"""
    return kernel.spills == 0


def no_scalar_spills(kernel: Kernel) -> bool:
    """spills scalar registers into the lanes of a vector register"""
    return kernel.scalar_spills == 0


def no_scratch(kernel: Kernel) -> bool:
    """uses scratch memory"""
    return kernel.scratch_bytes == 0


def no_calls(code: Code) -> bool:
    """calls a function, which these checks cannot follow"""
    return not code.flow.find(r"^s_swappc_")


def named_protocol(code: Code) -> bool:
    """waits without naming a protocol, or names one and never waits"""
    return code.waits == (code.protocol is not None)


def pause(code: Code) -> bool:
    """polls without s_sleep"""
    return not code.waits or bool(code.sleeps)


def no_cache_maintenance(code: Code) -> bool:
    """writes back or invalidates a cache, but has no `fence` in its name"""
    may = code.protocol == "fence" or not code.target.relaxed_flags
    return may or not code.flow.find(r"^buffer_(wbl2|inv)")


def poll_scope(code: Code) -> bool:
    """has a wait loop that does not poll at device scope"""
    shared_loads = code.flow.find(r"^ds_(read|load)")
    polls = code.flag_polls if code.has_flags else code.device_loads | shared_loads
    plain = code.loads - code.device_loads
    # Fenced results, and the pattern that the level kernel walks, are rightly plain.
    forbidden = plain & code.bytes if code.fenced or gathers_totals(code.kernel) else plain
    return all(loop & polls and not loop & forbidden for loop in code.wait_loops)


def flag_scope(code: Code) -> bool:
    """raises no flag, or raises one below device scope"""
    return not code.has_flags or bool(code.flag_stores) and code.flag_stores <= code.device_stores


def result_store_scope(code: Code) -> bool:
    """hands over without a fence, but stores no result at device scope before doing so"""
    results = code.device_stores - code.bytes
    return not code.unfenced or bool(results) and code.flag_stores <= code.flow.after(results)


def result_load_scope(code: Code) -> bool:
    """waits for a relaxed flag, then loads no result at device scope"""
    results = code.device_loads - code.bytes
    return not code.relaxed or all(code.until_next_handoff(w) & results for w in code.wait_loops)


def store_wait(code: Code) -> bool:
    """can raise a relaxed flag while a result's store is still under way"""
    results = code.device_stores - code.bytes
    return not code.relaxed or code.flow.always_between(results, code.store_waits, code.flag_stores)


def release(code: Code) -> bool:
    """can raise a fenced flag without the target's release after the last store"""
    if not code.fenced:
        return True
    steps = [code.stores - code.bytes, *map(code.flow.find, code.target.release), code.store_waits]
    return all(
        code.flow.always_between(first, second, code.flag_stores)
        for first, second in zip(steps, steps[1:], strict=False)
    )


def acquire(code: Code) -> bool:
    """waits for a fenced flag, then loads without the target's acquire"""
    if not code.fenced:
        return True
    results = code.loads - code.bytes
    for part in map(code.flow.find, code.target.acquire):
        for loop in code.wait_loops:
            acquires = code.until_next_handoff(loop) & part
            if not code.flow.after(acquires, code.flag_polls | code.flag_stores) & results:
                return False
    return True


def totals_through_lds(code: Code) -> bool:
    """has a total that does not go from LDS atomics over a barrier to a device atomic"""
    if not gathers_totals(code.kernel):
        return True
    flow = code.flow
    shared = flow.find(LDS_ATOMIC)
    barriers = flow.find(r"^s_barrier(_wait|$)")
    totals = flow.find(r"^(global|flat)_atomic") - flow.find(RETURNING_ADD)
    return (
        bool(totals)
        and totals <= flow.after(shared)
        and flow.always_between(shared | ENTRY, barriers, totals)
        and flow.always_between(barriers, flow.find(r"^ds_(read|load)"), totals)
    )


def totals_once(code: Code) -> bool:
    """repeats a device atomic other than one ticket"""
    if not gathers_totals(code.kernel):
        return True
    flow = code.flow
    tickets = flow.find(RETURNING_ADD)
    others = flow.find(r"^(global|flat)_atomic") - tickets
    ticket_is_shared = flow.always_between(tickets, flow.find(r"^s_barrier"), tickets)
    return ticket_is_shared and not any(map(flow.in_loop, others))


RESOURCE_RULES: list[Callable[[Kernel], bool]] = [no_spills, no_scalar_spills, no_scratch]
CODE_RULES: list[Callable[[Code], bool]] = [
    no_calls,
    named_protocol,
    pause,
    no_cache_maintenance,
    poll_scope,
    flag_scope,
    result_store_scope,
    result_load_scope,
    store_wait,
    release,
    acquire,
    totals_through_lds,
    totals_once,
]
MESSAGES = {rule.__name__: rule.__doc__ for rule in (*RESOURCE_RULES, *COUNT_RULES, *CODE_RULES)}


def broken_rules(kernel: Kernel) -> list[str]:
    broken = [rule.__name__ for rule in (*RESOURCE_RULES, *COUNT_RULES) if not rule(kernel)]
    if kernel.flow is not None:
        code = Code(kernel, kernel.flow)
        broken += [rule.__name__ for rule in CODE_RULES if not rule(code)]
    return broken
