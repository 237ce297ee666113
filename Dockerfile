FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv==0.14.0
ENV UV_PROJECT_ENVIRONMENT=/opt/racetrack \
    UV_COMPILE_BYTECODE=1 \
    UV_NO_CACHE=1 \
    UV_PYTHON_DOWNLOADS=never
WORKDIR /src
# Dependencies first, so that a change to the code reuses their layer.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home racetrack \
    && install -d -o racetrack -g racetrack /data
COPY --from=build /opt/racetrack /opt/racetrack
ENV PATH=/opt/racetrack/bin:$PATH \
    RACETRACK_DATABASE=/data/racetrack.db
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=3m CMD ["racetrack", "health"]
ENTRYPOINT ["racetrack"]
CMD ["run"]
