"""The pages of the desk. Each turns a form into a call of a door, and shows what came of it."""
