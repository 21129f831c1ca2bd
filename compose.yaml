# UNTRIED: this file has never been run. docs/server.md says how it is meant to be used.
services:
  capicua:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    ports:
      # For a TLS proxy on this machine, and nobody else.
      - "127.0.0.1:8000:8000"
    environment:
      DATABASE_URL: postgres://capicua:${POSTGRES_PASSWORD:?choose one, of letters and digits}@postgres/capicua
      REDIS_URL: redis://redis/0
      CAPICUA_URL: ${CAPICUA_URL:-}
      # The proxy's connections arrive from the gateway of Docker's network, which is in one of these.
      CAPICUA_PROXIES: 172.16.0.0/12,192.168.0.0/16
    volumes:
      - home:/data
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: capicua
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=capicua"]
      interval: 5s
    volumes:
      - database:/var/lib/postgresql/data

  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]

volumes:
  home:
  database:
