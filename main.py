"""Starts Crashlab from a checkout; the same as the installed `crashlab` command."""

from game.cli import main

if __name__ == "__main__":
    main()
