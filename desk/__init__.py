"""The director's work that spans the apps: setting up, publishing rounds, files."""
