"""The one error that users are meant to see."""


class CrashlabError(Exception):
    """Something the user can put right. The message says where and why, and is shown as it is."""
