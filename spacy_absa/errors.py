"""The one error that commands show without a traceback."""


class InputError(ValueError):
    """Something that the user gave us is wrong. The message names the place and the fix."""
