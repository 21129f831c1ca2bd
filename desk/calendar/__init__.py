"""Dating a season: when and where its rounds and matches are played."""
