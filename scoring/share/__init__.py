"""What a Share button sends: a post, which becomes text here and pictures in the browser."""
