#!/usr/bin/env python
"""The `dicehall` command, for a checkout."""

from config.cli import main

if __name__ == "__main__":
    main()
