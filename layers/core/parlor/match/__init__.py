"""A match, the `commands` that change it, and the `events` that they cause. Pure, and the same everywhere."""

from parlor.match.match import Ending, Match, Outcome, Player, new_seed

__all__ = ["Ending", "Match", "Outcome", "Player", "new_seed"]
