"""Tries the installer, and the program that it installs, in Wine."""
