"""TLS for a board that has no clock and no authority to ask. It knows a certificate by its hash.

It uses `tls`, on which MicroPython's `ssl` is built, for its `verify_callback`. A Pico W has no
`getpeercert`, and dates would fail the usual check.
"""

import asyncio
import hashlib

import tls  # type: ignore[import-not-found]

_ACCEPT, _REFUSE = 0, -0x3000  # The second is MBEDTLS_ERR_X509_FATAL_ERROR.

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    import wifi


def encrypt(streams: "wifi.Streams", accepts: "Callable[[str], bool]") -> "wifi.Streams":
    """The handshake comes with the first write, which fails unless `accepts` the server's SHA-256.

    A refusal comes before the slow arithmetic, during which a board does not read its buttons.
    """

    def verify(certificate: bytes, depth: int) -> int:
        # Only the one at depth 0 proves that its sender holds its private key.
        return _ACCEPT if depth or accepts(hashlib.sha256(certificate).digest().hex()) else _REFUSE

    context = tls.SSLContext(tls.PROTOCOL_TLS_CLIENT)
    context.verify_mode = tls.CERT_OPTIONAL  # NONE skips the callback. REQUIRED needs an authority.
    context.verify_callback = verify
    link = streams[1].s  # type: ignore[attr-defined]
    stream = asyncio.StreamReader(context.wrap_socket(link, do_handshake_on_connect=False))
    return stream, stream  # type: ignore[return-value]
