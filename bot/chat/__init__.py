"""Commands, buttons, reactions and wording. No other package speaks Discord."""
