"""Finding an encoder's files. Only data is fetched or read: no code, and no pickle."""

import hashlib
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Self

from relrules.errors import Location, RelrulesError
from relrules.model_folder import digest

CONFIG, TOKENIZER, WEIGHTS = "config.json", "tokenizer.json", "model*.safetensors"
_NEEDED = (CONFIG, TOKENIZER, WEIGHTS)
_HINT = "name a Hugging Face text encoder, such as FacebookAI/roberta-base, or a folder with one"


@dataclass(frozen=True)
class EncoderFiles:
    name: str  # on the hub, or an absolute path
    folder: Path
    fingerprint: str  # of all that is read from it

    @classmethod
    def find(cls, name: str, fingerprint: str | None = None) -> Self:
        """A copy on this machine is preferred to the hub's, unless it lacks the `fingerprint`."""
        if not all(map(find_spec, ("torch", "transformers"))):
            hint = "pip install 'relrules[encoder]'; a trained model's rules run with --only rules"
            raise RelrulesError("the encoder is an extra, and is not installed", hint=hint)
        if Path(name).is_dir():
            return cls._in(str(Path(name).resolve()), Path(name))
        if Path(name).is_absolute() or name.startswith("."):
            raise RelrulesError("there is no encoder in this place", Location(name), _HINT)
        try:
            copy = cls._in(name, _from_hub(name, offline=True))
        except RelrulesError:
            copy = None
        if copy and fingerprint in (None, copy.fingerprint):
            return copy
        return cls._in(name, _from_hub(name, offline=False))

    @classmethod
    def _in(cls, name: str, folder: Path) -> Self:
        digests = b""
        for pattern in _NEEDED:
            if not (paths := sorted(folder.glob(pattern))):
                hint = "pickled weights could run code, and are not read"
                message = f"the encoder has no {pattern.replace('*', '')}"
                raise RelrulesError(message, Location(name), hint if pattern == WEIGHTS else _HINT)
            for path in paths:
                try:
                    with path.open("rb") as file:
                        digests += hashlib.file_digest(file, "sha256").digest()
                except OSError as error:
                    message = f"cannot read it ({error.strerror})"
                    raise RelrulesError(message, Location(str(path)), _HINT) from None
        return cls(name, folder, digest(digests))


def _from_hub(name: str, *, offline: bool) -> Path:
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(name, allow_patterns=[*_NEEDED], local_files_only=offline))
    except Exception as error:  # the hub's client passes on those of its HTTP library
        cause = str(error).strip().partition("\n")[0]
        raise RelrulesError(f"cannot get the encoder '{name}' ({cause})", hint=_HINT) from None
