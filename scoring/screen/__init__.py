"""The projector: what the whole hall reads from one screen."""
