"""All that the desk prints."""
