"""What every feature stands on: the database, the timer, the workers, outages and refusals."""
