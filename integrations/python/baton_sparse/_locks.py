"""Locks that a fork never copies while another thread holds them."""

import os
import threading
import weakref
from contextlib import AbstractContextManager

_registry = threading.RLock()
_locks: "weakref.WeakSet[threading.RLock]" = weakref.WeakSet()
_held: "list[threading.RLock]" = []


def fork_safe_lock() -> AbstractContextManager[bool]:
    """A re-entrant lock. Its holder must take no other, since a fork takes all in any order."""
    lock = threading.RLock()
    with _registry:
        _locks.add(lock)
    return lock


def _acquire_all() -> None:
    _registry.acquire()
    for lock in list(_locks):
        lock.acquire()
        _held.append(lock)


def _release_all() -> None:
    while _held:
        _held.pop().release()
    _registry.release()


os.register_at_fork(before=_acquire_all, after_in_parent=_release_all, after_in_child=_release_all)
