"""Runs the command line as `python -m nolipan`."""

from nolipan.cli import main

if __name__ == "__main__":
    main()
