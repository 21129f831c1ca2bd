"""What the desk gives the hall: announcements, and all that is printed."""
