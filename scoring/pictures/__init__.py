"""Where the shapes of each picture go. Coordinates are whole numbers, which no language writes with a comma."""
