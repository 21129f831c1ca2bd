"""What the window shows, in Tk."""
