"""Word Duel as a game of the contract."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from parlor.games import (
    PLAYING,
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
    other,
    read_field,
)
from parlor.games.chance import draw
from parlor.games.word_duel import lexicon, rules
from parlor.games.word_duel.rules import Clues, Move, State


class WordDuel(Game[State, Move]):
    id = "word-duel"
    name = "Word Duel"
    blurb = "One hidden word, six guesses each. Find it first."
    category = "Word"
    icon = "🔤"
    seo = Seo(
        title="Word Duel: race a friend to guess the word",
        description="A free word-guessing race for two. Share a link, hunt the same hidden word in six "
        "guesses, and watch your rival's colours close in. No account needed.",
        intro="You and your rival are after the same word, at the same time. You can see how close they "
        "are, but never which letters they tried. Think it through, or be quick?",
        rules=(
            "Guess any word of the right length. There are no turns: guess as soon as you are ready.",
            "A green letter with a tick is in the right place. A yellow one with a diamond is in the word, "
            "but somewhere else. A grey one is not in the word.",
            "You see your rival's colours as they come, and their letters when the game is over.",
            "The first to guess the word wins. If you both use all six guesses, it is a draw.",
            "In hard mode, green letters must stay where they are and yellow letters must be used again.",
        ),
        faq=(
            (
                "Why is one E yellow and the other grey?",
                "The word has only one E. Each of its letters colours one letter of your guess at most, "
                "and a letter in the right place comes first.",
            ),
            (
                "Which words can be the answer?",
                "Words that a ten-year-old knows, in American spelling, leaving out names, plurals and past "
                "tenses. You may guess many more, days, months and holidays among them. The lists come from "
                "SCOWL, by Kevin Atkinson and others, and from Edgar Dale and Jeanne Chall.",
            ),
            ("Do I lose a guess if my word is not in the list?", "No. Change it and try again."),
            (
                "Does the bot know the word?",
                "No. It has only its own colours to go on, and it guesses once after each guess of yours.",
            ),
        ),
    )
    options = (
        Option("length", "Letters", tuple(map(str, lexicon.LENGTHS)), "How long the secret word is."),
        Option("hard", "Hard mode", ("off", "on"), "In hard mode, every guess must use the hints so far."),
    )

    def __init__(self, rules_version: int, earlier_rules: tuple["WordDuel", ...] = ()) -> None:
        """The versions differ only in their answers."""
        self.rules_version = rules_version
        self.earlier_rules = earlier_rules

    def create_initial_state(self, seed: str, options: Options) -> State:
        answers = lexicon.answers(int(options["length"]), self.rules_version)
        return State(answers[draw(seed, "word-duel:answer", len(answers))], options["hard"] == "on")

    def current_seat(self, state: State) -> Seat | None:
        guessing = [seat for seat in SEATS if state.may_guess(seat)]
        return guessing[0] if len(guessing) == 1 else None

    def parse_move(self, data: object) -> Move:
        word = read_field(data, "word", str).strip()
        if not (word.isascii() and word.isalpha()):
            raise MalformedMove("A guess is one word, of the letters A to Z.")
        return Move(word.lower())

    def legal_moves(self, state: State, seat: Seat) -> Sequence[Move]:
        if not state.may_guess(seat):
            return ()
        moves = _moves(len(state.answer))
        return [moves[word] for word in (Clues(state.rows(seat)).allow(moves) if state.hard else moves)]

    def check_move(self, state: State, move: Move, seat: Seat) -> None:
        length = len(state.answer)
        if len(move.word) != length:
            raise IllegalMove(f"Your guess must have {length} letters.")
        if move.word not in lexicon.guesses(length):
            raise IllegalMove(f"{move.word.upper()} is not in the word list.")
        if state.hard and (objection := Clues(state.rows(seat)).objection(move.word)):
            raise IllegalMove(objection)

    def apply_move(self, state: State, move: Move, seat: Seat) -> State:
        return rules.play(state, move, seat)

    def get_status(self, state: State) -> Status:
        return state.status

    def end_early(self, state: State, winner: Seat) -> State:
        return replace(state, given_to=winner)

    def explain_ending(self, state: State, names: Mapping[Seat, str]) -> str:
        winner = state.status.winner
        return f"{names[winner]} found the word." if winner else "Nobody found the word."

    def redact_for(self, state: State, seat: Seat | None) -> JsonObject:
        over = state.status != PLAYING

        def letters(word: str, owner: Seat) -> str | None:
            # A spectator never sees letters, so nobody can put a rude word on the wall.
            is_revealed = seat and over and word not in lexicon.rude_guesses()
            return word if owner == seat or is_revealed else None

        return {
            "length": len(state.answer),
            "tries": rules.GUESSES,
            "guesses": [
                [{"word": letters(word, owner), "marks": list(marks)} for word, marks in rows]
                for owner, rows in zip(SEATS, state.grids, strict=True)
            ],
            "answer": state.answer if over else None,
        }

    def describe_score(self, shown: JsonObject, seat: Seat) -> str:
        return f"{len(shown['guesses'][seat - 1])} of {shown['tries']} guesses"

    def get_bot_move(self, state: State, seat: Seat, level: Level) -> Move | None:
        from parlor.games.word_duel import bot

        if not state.may_guess(seat):
            return None
        rival = tuple(row.marks for row in state.rows(other(seat)))
        sight = bot.Sight(len(state.answer), state.hard, state.rows(seat), rival)
        return Move(bot.choose(sight, level, lexicon.answers(sight.length, self.rules_version)))


@cache
def _moves(length: int) -> dict[str, Move]:
    return {word: Move(word) for word in lexicon.guesses(length)}
