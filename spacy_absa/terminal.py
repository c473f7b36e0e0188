"""Users' text, made safe to show on a terminal."""

import re

# Control codes other than tab and line feed, and the marks that reorder what follows them.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Replace each character that a terminal would obey by one other, so that offsets hold."""
    return _CONTROL.sub(lambda match: " " if match[0] == "\r" else "\ufffd", text)
