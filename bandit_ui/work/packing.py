"""A result as the cache holds it: its size is known, and 200 viewers can read it without 200 copies."""

import pickle
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Packed:
    skeleton: bytes  # the pickled result, without its arrays' numbers
    arrays: list[bytes]

    @property
    def size(self) -> int:
        return len(self.skeleton) + sum(map(len, self.arrays))

    def unpack(self) -> Any:
        """A new result, whose arrays are read-only views of these bytes."""
        return pickle.loads(self.skeleton, buffers=self.arrays)


def pack(result: object) -> Packed:
    arrays: list[pickle.PickleBuffer] = []
    skeleton = pickle.dumps(result, protocol=5, buffer_callback=arrays.append)
    return Packed(skeleton, [array.raw().tobytes() for array in arrays])
