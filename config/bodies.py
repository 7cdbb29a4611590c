"""A limit on the size of a request. daphne stores a whole body before Django sees any of it."""

from typing import Any

from daphne import http_protocol

MOST_MEGABYTES = 10


class BoundedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    """The excess is read and thrown away, since a browser shows no answer until it has sent all."""

    received = 0

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse each form, on the event loop, for nobody.
        super().__init__(*args, **{**kwargs, "parsePOSTFormSubmission": False})

    @property
    def too_large(self) -> bool:
        return self.received > MOST_MEGABYTES * 2**20

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        if not self.too_large:
            super().handleContentChunk(data)
        elif self.content.tell():
            self.content.seek(0)
            self.content.truncate()

    def process(self) -> object:
        if not self.too_large:
            return super().process()
        reason = f"This is over {MOST_MEGABYTES} MB. Go back, and choose a smaller file."
        return self.basic_error(413, b"Content Too Large", reason)


def bound_requests() -> None:
    http_protocol.WebRequest = BoundedRequest
