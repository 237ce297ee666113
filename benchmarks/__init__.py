"""Measurements, each run as `uv run python -m benchmarks.NAME`."""
