"""The REST calls that read what the public pages show."""
