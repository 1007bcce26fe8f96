"""Writing files so that a failure or an interruption loses nothing."""

import hashlib
import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

from infex_lite.output.files import write_whole


def write_bytes(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, data)


def write_text(path: Path, text: str) -> None:
    # Undecodable file names and broken JSON strings can hold lone surrogates.
    write_bytes(path, text.encode(errors="replace"))


def zipped(members: Mapping[str, bytes]) -> bytes:
    """The same members give the same bytes. Scripts are made executable."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in members.items():
            member = zipfile.ZipInfo(name)
            mode = 0o100755 if data.startswith(b"#!") else 0o100644
            member.create_system, member.external_attr = 3, mode << 16  # Unix
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def digest(*parts: str) -> str:
    """A short fingerprint. Stored files hold these, so the recipe is fixed."""
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:12]
