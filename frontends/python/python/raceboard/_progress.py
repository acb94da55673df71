"""A progress bar on standard error, which a notebook shows too."""

import sys
import time

_WIDTH = 20


class Bar:
    """Unless it is told, it shows in a terminal and in a notebook, and not in a log."""

    def __init__(self, is_wanted: bool | None) -> None:
        if is_wanted is None:
            is_wanted = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        self._is_wanted = is_wanted
        self._task = ""
        self._begun = (0.0, 0.0)
        self._line = ""

    def show(self, task: str, share: float) -> None:
        now = time.monotonic()
        if task != self._task or share < self._begun[1]:
            self._task, self._begun = task, (now, share)
        then, done_then = self._begun
        left = f", {(now - then) * (1 - share) / (share - done_then):.0f} s left" if share > done_then else ""
        self._write(f"[{'=' * int(_WIDTH * share):{_WIDTH}}] {share:.0%}{left}. {task}")

    def close(self) -> None:
        self._write("")

    def _write(self, line: str) -> None:
        if self._is_wanted and line != self._line:
            print(f"\r{line:{len(self._line)}}", end="" if line else "\r", file=sys.stderr, flush=True)
            self._line = line
