"""The solver, and the drivers and coach that consult it."""
