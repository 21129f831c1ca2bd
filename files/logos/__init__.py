"""The event's logo and its sponsors', as the desk sends them in."""
