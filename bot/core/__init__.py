"""What every feature stands on: the database, the timer, the workers, votes and refusals."""
