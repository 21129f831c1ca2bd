"""A round under way: its tables, clocks, alerts and paper sheets."""
