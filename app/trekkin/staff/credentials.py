"""The console's PIN and certificate, made on first run. They are this machine's own."""

import hashlib
import logging
import re
import secrets
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from trekkin.store import files

log = logging.getLogger(__name__)

_FOLDER = ".operator"
"""Hidden, so that no backup takes it."""
_PIN_DIGITS = 6
_MAKE_CERTIFICATE = (
    *("openssl", "req", "-x509", "-config", "/dev/null", "-nodes", "-days", "36500"),
    *("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-keyout", "-"),
    *("-subj", "/CN=Trekkin operator console", "-addext", "extendedKeyUsage=serverAuth"),
    *("-addext", "subjectAltName=DNS:trekkin.local,DNS:localhost,IP:127.0.0.1"),
)


class Certificate(NamedTuple):
    context: ssl.SSLContext
    fingerprint: str


def own_pin(data_dir: Path) -> str:
    """Made again if its file is ever damaged or deleted."""
    path = data_dir / _FOLDER / "pin"
    with suppress(OSError, ValueError):
        if re.fullmatch("[0-9]{4,32}", pin := path.read_text("ascii").strip()):
            return pin
    pin = f"{secrets.randbelow(10**_PIN_DIGITS):0{_PIN_DIGITS}}"
    files.keep(path, f"{pin}\n".encode())
    return pin


def own_certificate(data_dir: Path) -> Certificate | None:
    """Call this off the loop."""
    path = data_dir / _FOLDER / "tls.pem"
    with suppress(OSError, ValueError):
        return _load(path)
    try:
        pem = subprocess.run(_MAKE_CERTIFICATE, capture_output=True, check=True).stdout
        files.keep(path, pem)
        # From a copy, so that the console opens even when the data folder takes nothing.
        with NamedTemporaryFile(buffering=0) as copy:
            copy.write(pem)
            return _load(Path(copy.name))
    except (OSError, subprocess.CalledProcessError) as error:
        log.error("No certificate, so the console opens only on this machine: %s", error)
        return None


def _load(path: Path) -> Certificate:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    text = path.read_text("ascii")
    der = ssl.PEM_cert_to_DER_cert(text[text.index(ssl.PEM_HEADER) :])
    return Certificate(context, hashlib.sha256(der).digest().hex(":").upper())
