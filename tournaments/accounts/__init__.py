"""Users, their passwords and tokens, and the owner of the installation."""
