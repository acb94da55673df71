"""What crosses to and from the engine as JSON."""

import json
from typing import Any

import numpy as np


class Result(dict[str, Any]):
    """What a job has found: the JSON of the same command. `result["games"]` can also be written `result.games`."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"the result has no {name!r}, only {', '.join(self)}") from None


class Interrupted(KeyboardInterrupt):
    """Ctrl-C has stopped a job. `result` is what it had found so far."""

    def __init__(self, result: Result) -> None:
        super().__init__("stopped early; the results so far are in this exception's `result`")
        self.result = result


def load_result(text: str) -> Result:
    result: Result = json.loads(text, object_hook=Result)
    return result


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"a {type(value).__name__} is no number, text, list or dict")


_ENCODER = json.JSONEncoder(default=_plain, allow_nan=False)


def dumps(value: object) -> str:
    try:
        return _ENCODER.encode(value)
    except (TypeError, RecursionError) as error:
        raise ValueError(str(error)) from None
