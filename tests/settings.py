from capicua.settings import *  # noqa: F403
