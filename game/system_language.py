"""The language that the computer is set to."""

import os
import platform

from game.catalogues import known_as


def system_language() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if os.environ.get(variable):
            return known_as(os.environ[variable]) or "en"
    if platform.system() == "Linux":  # where those variables are all that there is
        return "en"
    from pygame.system import get_pref_locales

    return next(filter(None, (known_as(each["language"]) for each in get_pref_locales())), "en")
