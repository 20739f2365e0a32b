"""Writes the parts of a replay, true or not. See docs/replays.md."""

import ctypes
import struct

_XXHASH = ctypes.CDLL("libxxhash.so.0")
_XXHASH.XXH3_64bits.restype = ctypes.c_uint64
_XXHASH.XXH3_64bits.argtypes = [ctypes.c_char_p, ctypes.c_size_t]
_ZSTD = ctypes.CDLL("libzstd.so.1")
_ZSTD.ZSTD_compress.restype = ctypes.c_size_t
_ZSTD.ZSTD_compress.argtypes = [
    ctypes.c_char_p, ctypes.c_size_t, ctypes.c_char_p, ctypes.c_size_t,
    ctypes.c_int]


def xxh3(data: bytes) -> int:
    return int(_XXHASH.XXH3_64bits(data, len(data)))


def varint(number: int) -> bytes:
    if number < 128:
        return bytes([number])
    return bytes([number & 127 | 128]) + varint(number >> 7)


def field(number: int, content: bytes, zeros_to_follow: int = 0) -> bytes:
    """A Protobuf field that has a length."""
    return (varint(number << 3 | 2) + varint(len(content) + zeros_to_follow) +
            content)


def _checked(data: bytes) -> bytes:
    return data + struct.pack(">I", xxh3(data) & 0xffffffff)


def preamble(version: int = 1) -> bytes:
    return _checked(b"\x89RETAKE\n" + struct.pack(">I", version))


def framed(frame: bytes, raw_bytes: int) -> bytes:
    head = struct.pack(">IIQ", len(frame), raw_bytes, xxh3(frame))
    return _checked(head) + frame


def chunk(raw: bytes) -> bytes:
    room = ctypes.create_string_buffer(len(raw) + len(raw) // 128 + 64)
    size = _ZSTD.ZSTD_compress(room, len(room), raw, len(raw), 1)
    return framed(room[:size], len(raw))  # type: ignore[arg-type]


def zeros_frame(start: bytes, zeros: int, stated: int) -> bytes:
    """A zstd frame of `start` and zeros, which says that it holds `stated`."""
    def block(kind: int, size: int, last: bool = False) -> bytes:
        return (size << 3 | kind << 1 | last).to_bytes(3, "little")

    whole, rest = divmod(zeros, 1 << 17)
    return (b"\x28\xb5\x2f\xfd\x80\x38" + struct.pack("<I", stated) +
            block(0, len(start)) + start +
            (block(1, 1 << 17) + b"\0") * whole + block(1, rest, True) + b"\0")


def zeros_chunk(path: list[int], zeros: int, start: bytes = b"") -> bytes:
    """A chunk whose field at the numbers `path` is `zeros` zero bytes.

    `start` holds other fields of the outermost message on the path.
    """
    raw = b""
    for number in reversed(path[1:]):
        raw = field(number, raw, zeros)
    raw = field(path[0], start + raw, zeros)
    return framed(zeros_frame(raw, zeros, len(raw) + zeros), len(raw) + zeros)
