"""Dice Duel as a game of the contract."""

from collections.abc import Mapping

from parlor.games import (
    SEATS,
    Game,
    IllegalMove,
    JsonObject,
    Level,
    MalformedMove,
    Option,
    Options,
    Seat,
    Seo,
    Status,
    first_seat,
    read_field,
)
from parlor.games.dice_duel import rules
from parlor.games.dice_duel.rules import Keep, Move, Roll, Score, State, Turn
from parlor.games.dice_duel.scoring import CATEGORIES, DICE

# Read as an option is, so that "Full House" will do.
_CATEGORY = Option("score", "Category", CATEGORIES)


class DiceDuel(Game[State, Move]):
    id = "dice-duel"
    name = "Dice Duel"
    blurb = "Five dice, three rolls. Push your luck and fill your card."
    category = "Dice"
    icon = "🎲"
    seo = Seo(
        title="Dice Duel: play Yacht online with a friend",
        description="The classic dice game Yacht, free for two players. Share a link, roll five dice, and "
        "chase straights and full houses, or take on a bot that knows the odds.",
        intro="Dice Duel is Yacht, the old game of five dice and a score card. The dice are luck. Which to "
        "keep, and which box to give up when they let you down, is all yours.",
        rules=(
            "A turn starts with a roll of five dice. Keep any of them and roll the rest, up to twice more.",
            "Then score the dice in an empty box of your card, even if they are worth nothing there.",
            "Ones to sixes score the sum of the dice that show that number. Choice scores all five dice.",
            "A full house, three of one number and two of another, scores all five dice. Four of a kind "
            "scores those four.",
            "The little straight, 1 to 5, and the big straight, 2 to 6, score 30 each. A yacht, five alike, "
            "scores 50.",
            "After twelve rounds the higher total wins. In the short game, each player fills any six boxes.",
        ),
        faq=(
            (
                "Can five alike go in another box?",
                "Yes. They count as four of a kind, for the sum of four dice, and as their number or choice. "
                "They are not a full house.",
            ),
            ("Can I roll a die that I kept earlier?", "Yes. You choose afresh before each roll."),
            (
                "Are the dice fair?",
                "The server rolls them, and every face is as likely. Reloading never changes a roll, and "
                "neither a player nor the bot can know the next one.",
            ),
            ("What is a good score?", "Perfect play averages about 167 points over twelve rounds."),
        ),
    )
    options = (Option("rounds", "Rounds", tuple(map(str, rules.ROUNDS)), "How many turns each player has."),)

    def create_initial_state(self, seed: str, options: Options) -> State:
        return rules.roll(State(seed, int(options["rounds"]), first_seat(options)))

    def current_seat(self, state: State) -> Seat | None:
        return state.seat if state.turns_left else None

    def parse_move(self, data: object) -> Move:
        if not isinstance(data, dict) or ("keep" in data) == ("score" in data):
            raise MalformedMove('A move is a JSON object with either "keep" or "score".')
        if "score" in data:
            if category := _CATEGORY.match(read_field(data, "score", str)):
                return Score(category)
            raise MalformedMove(f"The categories are {', '.join(CATEGORIES)}.")
        kept = read_field(data, "keep", list)
        if not all(type(die) is int and 0 <= die < DICE for die in kept) or len(set(kept)) < len(kept):
            raise MalformedMove(f'"keep" lists dice by their places, from 0 to {DICE - 1}, each once.')
        return Keep(tuple(sorted(kept)))

    def legal_moves(self, state: State, seat: Seat) -> list[Move]:
        if seat != self.current_seat(state):
            return []
        return [*map(Score, state.offers), *(rules.KEEPS if state.rolls_left else ())]

    def check_move(self, state: State, move: Move, seat: Seat) -> None:
        if isinstance(move, Score):
            if move.score not in state.offers:
                raise IllegalMove("You have already filled that box.")
        elif not state.rolls_left:
            raise IllegalMove("You have no rolls left. Choose a box to score.")
        elif len(move.keep) == DICE:
            raise IllegalMove("That leaves no dice to roll. Let one go, or choose a box to score.")

    def apply_move(self, state: State, move: Move, seat: Seat) -> State:
        return rules.play(state, move)

    def get_status(self, state: State) -> Status:
        return state.status

    def explain_ending(self, state: State, names: Mapping[Seat, str]) -> str:
        return f"All {state.rounds} rounds are played."

    def redact_for(self, state: State, seat: Seat | None) -> JsonObject:
        cards = [state.card(owner) for owner in SEATS]
        return {
            "round": min(len(state.turns) // 2 + 1, state.rounds),
            "rounds": state.rounds,
            **_show_roll((state.rolls or state.turns[-1].rolls)[-1]),
            "rollsLeft": state.rolls_left,
            "offers": state.offers,
            "cards": cards,
            "totals": [sum(card.values()) for card in cards],
            "last": _show_turn(state.turns[-1]) if state.turns else None,
        }

    def describe_score(self, shown: JsonObject, seat: Seat) -> str:
        return f"Score: {shown['totals'][seat - 1]}"

    def get_bot_move(self, state: State, seat: Seat, level: Level) -> Move | None:
        from parlor.games.dice_duel import bot

        return bot.choose(state, level) if seat == self.current_seat(state) else None


def _show_roll(roll: Roll) -> JsonObject:
    return {"dice": list(roll.dice), "kept": list(roll.kept)}


def _show_turn(turn: Turn) -> JsonObject:
    return {**turn._asdict(), "rolls": [_show_roll(roll) for roll in turn.rolls]}
