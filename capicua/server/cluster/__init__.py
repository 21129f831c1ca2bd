"""The server set-up: web processes, Celery workers and beat, on PostgreSQL and Redis. See docs/server.md.

Redis holds nothing that cannot be lost, and no request depends on it.
"""
