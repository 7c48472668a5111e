"""Optional libraries."""

from importlib import import_module
from types import ModuleType

from rulelab._errors import InputError


def require(module: str, extra: str, purpose: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError:
        raise InputError(
            f'{purpose} needs {module}; in your clone of rulelab, run: pip install ".[{extra}]"'
        ) from None
