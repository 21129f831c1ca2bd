"""Teams and their players, and what befalls them."""
