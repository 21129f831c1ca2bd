#!/usr/bin/env python3
"""Django's usual entry. It is the same command line as `capicua`."""

import sys

from capicua.cli import main

if __name__ == "__main__":
    sys.exit(main())
