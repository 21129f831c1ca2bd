"""Games that are played on screen."""
