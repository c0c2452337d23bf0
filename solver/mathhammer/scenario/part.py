"""What the typed objects of `parts` have in common, apart from them as they are slow to define."""

from typing import Any


class Part:
    """Stands for a mapping, wherever a scenario takes one."""

    def _given(self) -> dict[str, Any]:
        return {
            key: value
            for key, value in vars(self).items()
            if value is not None and not (isinstance(value, list | tuple) and not value)
        }
