"""Machine code on disk. A file counts only if it is whole and was compiled from the source as it is now."""

import hashlib
import os
import re
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

import llvmlite
from llvmlite import binding

from lifesearch.jit.kernels import Signature

_PACKAGE = Path(__file__).parents[1]
_DIGEST_BYTES = 32
_IMPORT = re.compile(r"^[ \t]*(?:from ([\w.]+) import (?:\(([^)]*)\)|(.*))|import ([\w.]+))", re.MULTILINE)


class CacheFile:
    def __init__(self, module: str, name: str, signature: Signature) -> None:
        processor = binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
        python = sys.implementation.cache_tag, object.__basicsize__
        variant = hashlib.sha256(repr((processor, python, llvmlite.__version__, signature)).encode())
        self._path = _folder() / f"{module}.{name}.{variant.hexdigest()[:12]}.bin"
        self._source = source_digest(module) + source_digest("lifesearch.jit.build")

    def read(self) -> bytes:
        kept = self._path.read_bytes()
        digest, code = kept[:_DIGEST_BYTES], kept[_DIGEST_BYTES:]
        if digest != hashlib.sha256(self._source + code).digest():
            raise ValueError(f"{self._path} is damaged or out of date")
        return code

    def write(self, code: bytes) -> None:
        """A failure to write is ignored. The only cost is that the next run compiles again."""
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_bytes(hashlib.sha256(self._source + code).digest() + code)


@cache
def source_digest(module: str) -> bytes:
    """A hash of a module and of every module of its package that it imports, however indirectly."""
    package = module.partition(".")[0]
    root = Path(import_module(package).__path__[0]).parent
    names, texts = [module], {}
    for name in names:
        path = root.joinpath(*name.split("."))
        path = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
        # What `from a import b` names may be a module, or only something in one.
        if name == module or path.is_file():
            texts[name] = path.read_text("utf-8")
            for source, in_brackets, in_line, whole in _IMPORT.findall(texts[name]):
                if (source or whole).partition(".")[0] == package:
                    parts = [f"{source}.{each}" for each in re.findall(r"\b[a-z_]\w*", in_brackets + in_line)]
                    names += [each for each in (source or whole, *parts) if each not in names]
    return hashlib.sha256(repr(texts).encode()).digest()


def _folder() -> Path:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(chosen, "lifesearch")
    if os.access(_PACKAGE, os.W_OK):
        return _PACKAGE / "__pycache__"
    import platformdirs

    return platformdirs.user_cache_path("lifesearch")
