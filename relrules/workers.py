"""Mapping a function over pieces of work: in this process, on local cores, or on Dask."""

import os
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

from relrules.errors import RelrulesError, RelrulesWarning
from relrules.noting import held_back
from relrules.own_process import tune

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Item = TypeVar("Item")
Answer = TypeVar("Answer")
Answers = Generator[Answer, None, None]  # closing it stops the workers
_Noted = tuple[Answer, list[RelrulesWarning]]

_CLUSTER_SIZE = 8  # at least, since more workers may join
_PATIENCE_SECONDS = 1.5  # about what it takes to start workers and win the time back
_CONNECT_SECONDS = 15
# Each worker has one core, and more BLAS threads than cores only get in each other's way.
_ENVIRONMENT = {f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL", "BLIS")}
# By default loky takes the parser's bounded tables for a leak, and restarts the worker.
_ENVIRONMENT["LOKY_MAX_MEMORY_LEAK_SIZE"] = "2e9"


@dataclass(frozen=True)
class Workers:
    """Up to `jobs` local processes (default: one a core), or the cluster of a Dask `scheduler`.

    Answers come in the order of the items, and items are taken only as workers need them.
    """

    jobs: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise RelrulesError(f"cannot work with {self.jobs} jobs", hint="give 1 or more")

    def map(self, function: Callable[[Item], Answer], items: Iterable[Item]) -> Answers[Answer]:
        """For items that each take a second or more, as parsing does."""
        items = iter(items)
        first = deque(islice(items, 1 if self.scheduler or self.jobs == 1 else 3))
        few = len(first) < 3 or self._processes() == 1
        items = chain((first.popleft() for _ in range(len(first))), items)
        if few and not self.scheduler:
            yield from map(function, items)
        else:
            yield from self._map_elsewhere(function, items)

    def map_quick(
        self, function: Callable[[Item], Answer], items: Sequence[Item]
    ) -> Answers[Answer]:
        """For items that may take no time: stay in this process until that proves slow."""
        spent = 0.0
        for done, item in enumerate(items):
            left = len(items) - done
            slow = spent > _PATIENCE_SECONDS / 2 and spent / done * left > _PATIENCE_SECONDS
            if self.scheduler or (slow and left > 1 and self._processes() > 1):
                yield from self._map_elsewhere(function, items[done:])
                return
            began = time.perf_counter()
            answer = function(item)
            spent += time.perf_counter() - began if done else 0  # the first pays for imports
            yield answer

    @property
    def size(self) -> int:
        """About how many items are worked on at once."""
        return _CLUSTER_SIZE if self.scheduler else self._processes()

    def _processes(self) -> int:
        from multiprocessing import current_process

        if self.jobs == 1 or current_process().daemon:  # a daemon may not have children
            return 1
        from loky import cpu_count  # heeds affinity and a container's quota

        return self.jobs or cpu_count()

    def _executor(self) -> AbstractContextManager[tuple[Executor, int]]:
        return _cluster(self.scheduler) if self.scheduler else _local(self._processes())

    def _map_elsewhere(
        self, function: Callable[[Item], Answer], items: Iterable[Item]
    ) -> Answers[Answer]:
        with self._executor() as (executor, size):
            running: deque[Future[_Noted[Answer]]] = deque()
            for item in items:
                running.append(executor.submit(_noted, function, item))
                while running and (running[0].done() or len(running) > 2 * size):
                    yield _passed_on(running.popleft().result())
            while running:
                yield _passed_on(running.popleft().result())


def _noted(function: Callable[[Item], Answer], item: Item) -> _Noted[Answer]:
    """A worker's warnings travel with its answer, since no user sees its standard error."""
    with held_back() as held:
        answer = function(item)
    return answer, held


def _passed_on(noted: _Noted[Answer]) -> Answer:
    for warning in noted[1]:
        warnings.warn(warning, stacklevel=2)
    return noted[0]


@contextmanager
def _local(size: int) -> Iterator[tuple[Executor, int]]:
    from multiprocessing import Pipe

    # Unlike the standard pool, loky's spawns without running the user's script again.
    from loky import ProcessPoolExecutor

    lifeline, held = Pipe(duplex=False)
    pool = ProcessPoolExecutor(
        size, initializer=_follow_parent, initargs=(lifeline,), env=_ENVIRONMENT
    )
    with lifeline, held:
        try:
            yield pool, size
        except BrokenExecutor as error:
            hint = "it may have run out of memory: run the command again with fewer --jobs"
            raise RelrulesError("a worker process was stopped", hint=hint) from error
        finally:
            pool.shutdown(kill_workers=True)


def _follow_parent(lifeline: "Connection") -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""
    import signal
    import threading

    def watch() -> None:
        try:
            lifeline.recv_bytes()
        finally:
            os._exit(1)

    tune()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        hint = "install it with: pip install 'relrules[dask]'"
        raise RelrulesError("--scheduler needs Dask, which is not installed", hint=hint) from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        hint = "start one with 'dask scheduler', and give the address that it prints"
        raise RelrulesError(f"no Dask scheduler answers at {address}", hint=hint) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=4 * _CONNECT_SECONDS)
        except TimeoutError:
            hint = f"start some with 'dask worker {address} --nworkers auto --nthreads 1'"
            raise RelrulesError("the Dask scheduler has no workers", hint=hint) from None
        try:
            # A pure call would be answered from Dask's memory, whatever the files now hold.
            yield (
                client.get_executor(pure=False),
                max(sum(client.nthreads().values()), _CLUSTER_SIZE),
            )
        except KilledWorker as error:
            hint = "give each worker at least 1 GB of memory, and run the command again"
            raise RelrulesError("one task stopped several Dask workers", hint=hint) from error
        except CancelledError as error:
            hint = "check that it is running, and run the command again"
            raise RelrulesError(f"lost the Dask scheduler at {address}", hint=hint) from error
