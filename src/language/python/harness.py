"""A worker that forks for each case, and executes the solution's module in the child.

Whatever is imported here is copied for every case, so rare needs are imported late.
"""

from __future__ import annotations

import gc
import io
import marshal
import os
import resource
import site
import struct
import sys
import time

import wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

REQUESTS = 3
REPLIES = 4
EXIT_RECORDS = 5
LENGTH = struct.Struct("<I")
USAGE = struct.Struct("<QQB")
EXIT_RECORD = struct.Struct("<qqq")

MODULE_NAME = "solution"
PROMPT_LINES = 200
SHOWN_FRAMES = 12
LONGEST_MESSAGE = 2000


class UnusableError(Exception):
    """The source has no entry point that fits the signature."""


class Prints(io.BufferedWriter):
    """The first lines leave at once, to survive a time-out; the rest are buffered."""

    def __init__(self) -> None:
        super().__init__(io.FileIO(1, "w", closefd=False))
        self.flushes = 0
        self.text = io.TextIOWrapper(
            self, "utf-8", "backslashreplace", line_buffering=True
        )

    def flush(self) -> None:
        super().flush()
        self.flushes += 1
        if self.flushes == PROMPT_LINES:
            self.text.reconfigure(line_buffering=False)


class Solution:
    """The compiled source and what `prepare.py` learnt of it."""

    def __init__(self, folder: str) -> None:
        with open(os.path.join(folder, "plan.marshal"), "rb") as file:
            plan = marshal.loads(file.read())
        self.code = plan["code"]
        self.names: list[str] = plan["names"]
        self.wanted: str = plan["wanted"]
        self.implicit: dict[str, object] = {}
        # Installed packages may run code at start-up, which makes every fork dearer.
        if plan["needs_site"]:
            site.main()
        else:
            site.setquit()
        for module in plan["modules"]:
            try_import(module)
        for name, module in plan["implicit"].items():
            imported = try_import(module)
            if imported is not None:
                self.implicit[name] = (
                    imported if name == module else getattr(imported, name)
                )
        self.module = type(sys)(MODULE_NAME)
        self.module.__file__ = os.path.join(folder, self.code.co_filename)
        vars(self.module).update(self.implicit)
        sys.modules[MODULE_NAME] = self.module

    def entry_point(self) -> Callable[..., object]:
        # LeetCode calls the method, even where a helper function shares its name.
        if self.names[0] == "solution":
            found = self.function() or self.method()
        else:
            found = self.method() or self.function()
        if found is None:
            defined = ", ".join(self.defined_names()) or "no functions"
            raise self.unusable(
                f"no function `{self.names[0]}` was found; the file has {defined}"
            )
        return found

    def function(self) -> Callable[..., object] | None:
        for name in self.names:
            found: object = vars(self.module).get(name)
            is_own = found is not self.implicit.get(name)
            if callable(found) and is_own and not isinstance(found, type):
                return found
        return None

    def method(self) -> Callable[..., object] | None:
        # `Solution` comes first, then the class defined last.
        owners = list(own_classes(self.module, ""))[::-1]
        for owner in sorted(owners, key=lambda owner: owner.__name__ != "Solution"):
            for name in self.names:
                found = getattr(owner, name, None)
                if callable(found) and not isinstance(found, type):
                    bound: Callable[..., object] = getattr(owner(), name)
                    return bound
        return None

    def defined_names(self) -> Iterator[str]:
        for owner in (self.module, *own_classes(self.module, "")):
            for value in vars(owner).values():
                if type(value) is type(main) and value.__module__ == MODULE_NAME:
                    yield f"`{value.__qualname__}`"

    def check_parameters(self, function: Callable[..., object], count: int) -> None:
        """After a TypeError, tell a wrong parameter list from a fault in the body."""
        import inspect

        try:
            declared = inspect.signature(function)
        except (TypeError, ValueError):
            return
        try:
            declared.bind(*range(count))
        except TypeError:
            name = getattr(function, "__qualname__", self.names[0])
            found = f"`{name}({', '.join(declared.parameters)})`"
            given = "1 argument" if count == 1 else f"{count} arguments"
            raise self.unusable(f"{found} cannot be called with {given}") from None

    def unusable(self, why: str) -> UnusableError:
        return UnusableError(f"{why}\nThe signature wanted is:\n{self.wanted}")

    def describe(self, error: BaseException) -> str:
        """Name an exception, then the user's own frames, innermost first."""
        places = []
        trace = error.__traceback__
        while trace is not None:
            code = trace.tb_frame.f_code
            if code.co_filename == self.code.co_filename:
                place = f"  at {code.co_filename}:{trace.tb_lineno} in {code.co_name}"
                if place not in places:
                    places.append(place)
            trace = trace.tb_next
        return "\n".join([headline(error), *places[::-1][:SHOWN_FRAMES]])


def headline(error: BaseException) -> str:
    try:
        message = str(error)[:LONGEST_MESSAGE]
    except BaseException:
        message = ""
    if isinstance(error, SystemExit):
        message = f"the solution exited without returning (status {error.code or 0})"
    name = type(error).__name__
    return f"{name}: {message}" if message else name


def own_classes(owner: object, prefix: str) -> Iterator[type]:
    """Yield the solution's own classes in a module or class, at any depth."""
    for value in list(vars(owner).values()):
        is_own = isinstance(value, type) and value.__module__ == MODULE_NAME
        if is_own and value.__qualname__.startswith(prefix):
            yield value
            yield from own_classes(value, value.__qualname__ + ".")


def try_import(name: str) -> Any:
    """Import a module early. If that fails, the solution meets the error itself."""
    try:
        __import__(name)
    except Exception:
        return None
    return sys.modules.get(name)


def read_exactly(count: int) -> bytes:
    parts = []
    while count:
        part = os.read(REQUESTS, min(count, 1 << 20))
        if not part:
            raise EOFError
        parts.append(part)
        count -= len(part)
    return b"".join(parts)


def send(head: bytes, body: bytes | bytearray = b"") -> None:
    head = LENGTH.pack(len(head) + len(body)) + head
    for part in (head + body,) if len(body) < 4096 else (head, body):
        written = os.write(REPLIES, part)
        while written < len(part):
            written += os.write(REPLIES, memoryview(part)[written:])


def children_cpu_ns() -> int:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return int((usage.ru_utime + usage.ru_stime) * 1e9)


def freeze_heap() -> None:
    """Keep the collector off what exists: its visits would copy pages."""
    if hasattr(gc, "freeze"):
        gc.freeze()


def run_case(
    solution: Solution, arguments: list[object]
) -> tuple[bytes, bytes | bytearray]:
    """Load the module and call it; give the reply's head and body."""
    function = None
    result = None
    failure = None
    wall_start = time.perf_counter_ns()
    cpu_start = time.process_time_ns()
    try:
        exec(solution.code, vars(solution.module))
        function = solution.entry_point()
        result = function(*arguments)
    except UnusableError:
        raise
    except BaseException as error:
        failure = error
    cpu = time.process_time_ns() - cpu_start
    wall = time.perf_counter_ns() - wall_start
    usage = USAGE.pack(cpu + children_cpu_ns(), wall, 0)
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000))
    if failure is None:
        return b"V" + usage, wire.encode(result)
    if function is not None and isinstance(failure, TypeError):
        solution.check_parameters(function, len(arguments))
    kind = b"m" if isinstance(failure, MemoryError) else b"e"
    return b"F" + usage + kind, solution.describe(failure).encode(
        "utf-8", "backslashreplace"
    )


def serve_case(solution: Solution) -> None:
    os.close(EXIT_RECORDS)
    process = os.getpid()
    # `random` reseeds itself after a fork, but numpy does not.
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()
    try:
        arguments = wire.decode_all(read_exactly(LENGTH.unpack(read_exactly(4))[0]))
        freeze_heap()
        gc.enable()
        head, body = run_case(solution, arguments)
    except UnusableError as error:
        head, body = b"U", str(error).encode("utf-8", "backslashreplace")
    except MemoryError:
        head, body = b"F" + USAGE.pack(0, 0, 0) + b"m", b"MemoryError"
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        try:
            if stream is not None:
                stream.flush()
        except Exception:
            pass  # The solution closed it, or put something else in its place.
    # A copy that the solution forked must not answer too.
    if os.getpid() == process:
        send(head, body)


def serve(solution: Solution) -> None:
    send(b"R")
    while True:
        child = os.fork()
        if child == 0:
            status = 1
            try:
                serve_case(solution)
                status = 0
            finally:
                os._exit(status)
        _, status, usage = os.wait4(child, 0)
        cpu_us = int((usage.ru_utime + usage.ru_stime) * 1e6)
        os.write(EXIT_RECORDS, EXIT_RECORD.pack(status, cpu_us, usage.ru_maxrss))


def main() -> None:
    gc.disable()
    folder = os.path.dirname(sys.argv[0])
    # The harness's own modules are not the solution's to import.
    if folder in sys.path:
        sys.path.remove(folder)
    del sys.modules["wire"]
    sys.stdout = sys.__stdout__ = Prints().text  # type: ignore[misc]
    solution = Solution(folder)
    freeze_heap()
    try:
        serve(solution)
    except BrokenPipeError:
        os._exit(0)  # The grader has gone.


if __name__ == "__main__":
    main()
