"""What each GPU's instructions and limits look like. The rules come from LLVM's AMDGPU guide."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Limits:
    """What bounds the waves that one SIMD (AMD) or multiprocessor quarter (NVIDIA) can hold."""

    wave_size: int
    waves: int
    registers: int  # for one lane
    register_granule: int
    shared_bytes: int  # for four SIMDs

    def occupancy(self, registers: int, shared_bytes: int, group_size: int) -> int:
        granules = max(1, -(-registers // self.register_granule))
        waves = min(self.waves, self.registers // (granules * self.register_granule))
        if shared_bytes == 0:
            return waves
        return min(waves, self.shared_bytes // shared_bytes * group_size // self.wave_size // 4)


@dataclass(frozen=True)
class Target:
    """The strings are regular expressions, searched for in one instruction's text."""

    limits: Limits
    device_load: str
    device_store: str  # empty where every store has device scope
    store_wait: str
    release: tuple[str, ...]  # in order, before the store wait
    acquire: tuple[str, ...]
    relaxed_flags: bool = False


GFX9_STORE_WAIT = r"^s_waitcnt .*vmcnt\(0\)"

GFX90A = Target(
    Limits(64, 8, 512, 8, 64 << 10),
    device_load=r"\bglc\b",
    device_store="",
    store_wait=GFX9_STORE_WAIT,
    release=(),
    acquire=(r"^buffer_wbinvl1_vol",),
)
GFX942 = Target(
    GFX90A.limits,
    device_load=r"\bsc1\b",
    device_store=r"\bsc1\b",
    store_wait=GFX9_STORE_WAIT,
    release=(r"^buffer_wbl2 .*sc1",),
    acquire=(r"^buffer_inv .*sc1",),
    relaxed_flags=True,
)
GFX1100 = Target(
    Limits(32, 16, 1536, 24, 128 << 10),
    device_load=r"\bglc\b",
    device_store="",
    store_wait=r"^s_waitcnt_vscnt null, 0x0$",
    release=(),
    acquire=(r"^buffer_gl0_inv", r"^buffer_gl1_inv"),
)
GFX1201 = Target(
    GFX1100.limits,
    device_load=r"SCOPE_(DEV|SYS)",
    device_store=r"SCOPE_(DEV|SYS)",
    store_wait=r"^s_wait_storecnt(_dscnt)? 0x0$",
    release=(),
    acquire=(r"^global_inv .*SCOPE_(DEV|SYS)",),
)

AMD_TARGETS = {
    "gfx90a": GFX90A,
    "gfx942": GFX942,
    "gfx950": replace(GFX942, limits=replace(GFX942.limits, shared_bytes=160 << 10)),
    "gfx9-4-generic": GFX942,
    "gfx1100": GFX1100,
    "gfx1201": GFX1201,
}
NVIDIA_LIMITS = {"sm_90": Limits(32, 16, 512, 8, 228 << 10)}
