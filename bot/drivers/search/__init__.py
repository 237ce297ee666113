"""The search that makes a `Solution`. Only this package needs NumPy."""
