"""The application with all of its commands. Its help is in the language that is set on import."""

from game.cli import importing, investigating, scenarios, shaking, sharing, teaching  # noqa: F401
from game.cli.app import app

__all__ = ["app"]
