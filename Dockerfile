# UNTRIED: this image has never been built. docs/server.md gives the way that is tested.
FROM python:3.12-slim AS build
COPY . /source
RUN python -m venv /opt/capicua \
    && /opt/capicua/bin/pip install --no-cache-dir -r /source/requirements.txt /source

FROM python:3.12-slim
# For pg_dump, which must be no older than the PostgreSQL in compose.yaml.
RUN apt-get update && apt-get install --yes --no-install-recommends postgresql-client && rm -r /var/lib/apt/lists/*
RUN useradd --system --user-group capicua && install -d -o capicua -g capicua -m 700 /data
COPY --from=build /opt/capicua /opt/capicua
ENV PATH=/opt/capicua/bin:$PATH CAPICUA_HOME=/data
USER capicua
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz', timeout=10)"]
ENTRYPOINT ["capicua"]
CMD ["serve", "--lan"]
