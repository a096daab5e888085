# One image for the server and the workers. It needs LOCATIONS_DATABASE_URL.
FROM python:3.12-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY alembic alembic
COPY cli cli
COPY generators generators
COPY locations locations
RUN python -m venv /opt/locations \
    && /opt/locations/bin/pip install --no-cache-dir --constraint constraints.txt ".[serve,mcp,worker]"

FROM python:3.12-slim
# Fonts for names in scripts that the packaged font lacks.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --create-home --uid 10001 locations
COPY --from=build /opt/locations /opt/locations
# numba keeps machine code for one CPU model. Code for "generic" runs on every CPU of the architecture.
ENV PATH=/opt/locations/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    NUMBA_CPU_NAME=generic \
    NUMBA_CACHE_DIR=/home/locations/.cache/numba
USER locations
WORKDIR /home/locations
# Compiles the kernels now, so that no container's first map waits for them.
RUN python -m generators.warmup
EXPOSE 8000
ENTRYPOINT ["locations"]
CMD ["serve", "--host", "0.0.0.0"]
