from games.engine.refusals import Malformed


def read_text(data: bytes) -> str:
    """A file's text, as any common system saves it."""
    from charset_normalizer import from_bytes  # Large, and most servers are sent no file.

    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1)
    if not readings:
        raise Malformed("This is not a text file.")
    # Nearly any bytes are also cp1252, which the library's own ranking sometimes prefers.
    return str(max(readings, key=lambda reading: reading.multi_byte_usage))
