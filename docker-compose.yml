# `docker compose up -d` starts PostgreSQL alone, at
#   postgresql://locations:locations@127.0.0.1:5432/locations
# `LOCATIONS_TOKEN=... docker compose --profile app up -d` adds the server and a worker.
name: locations-tree

x-locations: &locations
  build: .
  profiles: [app]
  init: true
  environment: &database
    LOCATIONS_DATABASE_URL: postgresql://locations@db:5432/locations
    # Not in the URL, where some characters would need escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:-locations}

services:
  db:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: locations
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-locations}
      POSTGRES_DB: locations
    ports:
      - 127.0.0.1:${POSTGRES_PORT:-5432}:5432
    volumes:
      - data:/var/lib/postgresql
    healthcheck:
      # Over TCP: while the image sets up a new cluster, a temporary server answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=locations]
      interval: 2s
      timeout: 3s
      retries: 30

  migrate:
    <<: *locations
    command: [db, upgrade]
    depends_on:
      db:
        condition: service_healthy

  app:
    <<: *locations
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    restart: on-failure:3
    environment:
      <<: *database
      # With no token the server refuses to start, and says so.
      LOCATIONS_TOKEN: ${LOCATIONS_TOKEN:-}
      LOCATIONS_PLAYER_TOKEN: ${LOCATIONS_PLAYER_TOKEN:-}
    ports:
      - 127.0.0.1:${LOCATIONS_PORT:-8000}:8000
    depends_on: &migrated
      migrate:
        condition: service_completed_successfully
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/')"]
      interval: 10s
      timeout: 5s
      start_period: 20s

  worker:
    <<: *locations
    command: [worker]
    restart: unless-stopped
    stop_grace_period: 1m
    depends_on: *migrated

volumes:
  data:
