"""A class's code, which everyone sees, and its key, which only the instructor's browser holds."""

import hashlib
import re
import secrets
import unicodedata
from dataclasses import dataclass, field
from typing import Self

# No two of these look alike from the back row, and without vowels they spell no word.
ALPHABET = "3479CFHJKMPRTWXY"
LENGTH = 6


def read_code(typed: str) -> str | None:
    """The code in any case, with any spaces or hyphens, or None if this cannot be one."""
    code = re.sub(r"[\s-]", "", unicodedata.normalize("NFKC", typed)).upper()
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else None


def fingerprint(secret: str) -> str:
    """What the store keeps of a secret, so that a copy of the store controls no class."""
    return hashlib.sha256(secret.encode()).hexdigest()


@dataclass(frozen=True)
class Key:
    code: str
    secret: str = field(repr=False)

    @classmethod
    def new(cls) -> Self:
        return cls("".join(secrets.choice(ALPHABET) for _ in range(LENGTH)), secrets.token_hex(16))

    @classmethod
    def read(cls, text: str) -> Self | None:
        parts = re.fullmatch(rf"([{ALPHABET}]{{{LENGTH}}})\.([0-9a-f]{{32}})", text)
        return cls(parts[1], parts[2]) if parts else None

    def write(self) -> str:
        return f"{self.code}.{self.secret}"
