"""The results, standings and badges that the games so far must have left, by the judge's own count."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from parlor_tools.simulator import Visitor
from soak.referees import Position
from soak.referees.position import BOT, profile_of

BADGES = ("First Win", "Regular", "Champion")
RANKED_GAMES_OF_A_PAIR = 3

Json = dict[str, Any]


@dataclass
class Scores:
    results: list[Json] = field(default_factory=list)
    unranked: list[Json] = field(default_factory=list)
    """The results that came after a pair's first few at classroom boards. No schedule lasts a day."""
    _pairs: Counter[frozenset[str | None]] = field(default_factory=Counter)
    _tallies: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    _played_at: dict[str, float] = field(default_factory=dict)

    def count(self, before: Position, ended: Position, visitor: Visitor, route: str, now: float) -> None:
        """Note the game that an accepted click or command ended, if any."""
        if route == "reset" and before.is_playing and not visitor.admin:
            claimed = before.after(visitor, "drawer/claim", now=now)
            ended = claimed or before.after(visitor, "drawer/resign") or ended
        if not ended.counts:
            return
        winner, ending = ended.result or None, ended.forfeit[1] if ended.forfeit else "rules"
        moves = [list(move) for move in ended.game.moves]
        self.results.append({"names": list(ended.seats), "winner": winner, "ending": ending, "moves": moves})
        if BOT in ended.seats:
            return
        pair = frozenset(map(profile_of, ended.seats))  # All guests are one opponent.
        self._pairs[pair] += ended.is_classroom
        if self._pairs[pair] > RANKED_GAMES_OF_A_PAIR:
            self.unranked.append(self.results[-1])
            return
        for seat, name in enumerate(map(str, ended.seats), 1):
            if not profile_of(name):
                continue
            self._tallies[name]["draws" if not winner else "wins" if winner == seat else "losses"] += 1
            self._played_at[name] = max(now, self._played_at.get(name, 0))

    @property
    def standings(self) -> dict[str, tuple[int, int, int]]:
        return {name: (each["wins"], each["losses"], each["draws"]) for name, each in self._tallies.items()}

    @property
    def top_five(self) -> str:
        ranked = sorted(
            (-wins, losses, -draws, int(self._played_at[name] * 1000), name)
            for name, (wins, losses, draws) in self.standings.items()
        )
        lines = [
            f"{place}. {name}: {-wins} win{'s' * (wins != -1)}"
            for place, (wins, *_, name) in enumerate(ranked, 1)
            if wins
        ]
        return "\n".join(["Top five", *(lines or ["No wins yet" if ranked else "No games yet"])])

    def badges(self, name: str) -> dict[str, int]:
        tally = self._tallies.get(name, Counter())
        earned = tally["wins"] >= 1, tally.total() >= 10, tally["wins"] >= 15
        return {badge: 1 for badge, is_earned in zip(BADGES, earned, strict=True) if is_earned}
