"""Takes entries through a public form, which the desk then accepts as teams."""
