"""What `check` reports."""

from dataclasses import dataclass
from typing import Any, Self

from relrules.errors import Location, RelrulesError


@dataclass(frozen=True)
class Finding:
    is_error: bool  # else a warning
    code: str  # the kind, such as "example" or "unused-class"
    message: str
    where: Location | None = None
    hint: str | None = None

    @classmethod
    def of(cls, error: RelrulesError) -> Self:
        return cls(True, "unreadable", error.message, error.where, error.hint)

    @property
    def severity(self) -> str:
        return "error" if self.is_error else "warning"

    def __str__(self) -> str:
        return str(RelrulesError(f"{self.severity}: {self.message}", self.where, self.hint))

    def to_dict(self) -> dict[str, Any]:
        place = {name: getattr(self.where, name, None) for name in ("file", "line", "column")}
        said = {"code": self.code, "message": self.message, "hint": self.hint}
        return place | {"severity": self.severity} | said
