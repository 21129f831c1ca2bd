"""What leaves the laptop: the static site, and the live mirror."""
