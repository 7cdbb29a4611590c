"""Whether a mail server's refusal is of one letter, or of this site's mail as it is now set up."""

import re
from smtplib import SMTPDataError, SMTPException, SMTPRecipientsRefused

_STATUS = re.compile(r"\b5\.\d{1,3}\.\d{1,3}\b(?!\.\d)")
_NO_SUCH_MAILBOX = {"5.1.1", "5.1.2", "5.1.3", "5.1.4", "5.1.6", "5.1.10", "5.2.1"}
"""Of RFC 3463's statuses, those that blame the recipient's address."""
_BAD_MAILBOX = {501, 550, 551, 553}
_ABOUT_THE_SITE = re.compile("relay|rcpthosts|auth|sender|denied|block|policy|prohibit", re.I)


def final_reply(error: SMTPException) -> str | None:
    """The server's words, if trying again cannot help. Whatever the host can mend is not final."""
    match error:
        case SMTPDataError(smtp_code=code, smtp_error=words) if code >= 500:
            return _reply(code, words)
        case SMTPRecipientsRefused():
            [(code, words)] = error.recipients.values()
            reply = _reply(code, words)
            return reply if code >= 500 and _blames_the_address(code, reply) else None
    return None


def _blames_the_address(code: int, reply: str) -> bool:
    """A refusal to relay also comes in answer to the address, and often with the same code."""
    if status := _STATUS.search(reply):
        return status[0] in _NO_SUCH_MAILBOX
    return code in _BAD_MAILBOX and not _ABOUT_THE_SITE.search(re.sub(r"\S*@\S*", "", reply))


def _reply(code: int, words: bytes | str) -> str:
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    return " ".join(f"{code} {text}".split())
