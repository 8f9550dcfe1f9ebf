"""`parlor forget`: take one player's name and ids out of a stack's table."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator

from parlor.admin.forgetting import FORMER_PLAYER, Subject
from parlor.admin.references import Contents, PlayerReference, is_called, is_near
from parlor.store.results import PROFILE_PREFIX
from parlor_tools.admin.table import (
    add_table_arguments,
    add_yes_argument,
    is_confirmed,
    open_table,
)
from parlor_tools.admin.target import unquoted
from parlor_tools.admin.terminal import clipped, columns, print_lines
from parlor_tools.cli import CommandError

_ELSEWHERE = "Backups, the spreadsheet and Topia are not changed: see docs/reference/storage.md."
_MOST_NEAR = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    who = parser.add_mutually_exclusive_group(required=True)
    who.add_argument("profile_id", nargs="?", metavar="PROFILE-ID", type=unquoted, help="their id in Topia")
    who.add_argument("--name", help="the name that is shown for them, whole, in any case")
    parser.add_argument(
        "--guests", action="store_true", help="with --name: only guests and players in the browser"
    )
    add_yes_argument(parser)
    add_table_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    profile_id = (arguments.profile_id or "").removeprefix(PROFILE_PREFIX)
    if not (profile_id or unquoted(arguments.name or "")):
        raise CommandError("Give a profile's id, or a name with --name.")
    if arguments.guests and profile_id:
        raise CommandError("--guests goes with --name.")
    table = open_table(arguments)
    contents = Contents.read(table)
    everyone = {each for each in contents.references() if not (arguments.guests and each.profile_id)}
    subject = Subject(profile_id) if profile_id else _named(arguments.name, everyone)
    steps, near = subject.steps(contents), _near(subject, everyone)
    typed = clipped(profile_id or subject.name, 80)

    if not steps:
        _require_all_read(subject, contents)
        if near:
            print_lines(
                [f'Nobody is called exactly "{typed}", so nothing was changed. Did you mean:', "", *near]
            )
        else:
            about = f'the profile id "{typed}". For a name, use --name.' if profile_id else f'"{typed}".'
            print_lines([f"Nothing in the table is about {about}"])
        return
    counts = Counter(step.description for step in steps)
    plan = [f"{text} ({count} of them)" if count > 1 else text for text, count in counts.items()]
    limits = [*_limits_of_a_name(subject, everyone)]
    plan += ["", *limits] if limits else []
    plan += ["", "These names are near it, and stay:", *near] if near else []
    if is_confirmed(arguments, [*_people(subject.references), "", *plan]):
        subject.forget(table, contents)
        done = f'Done, for the name "{typed}" only.' if limits else "Done."
        print_lines([f"{done} A board shows the change at its next click. {_ELSEWHERE}"])
    _require_all_read(subject, contents)


def _named(typed: str, everyone: Collection[PlayerReference]) -> Subject:
    """Quotes are dropped, unless they are part of someone's name."""
    name = typed if any(is_called(each, typed) for each in everyone) else unquoted(typed)
    if is_called(PlayerReference(FORMER_PLAYER, "", None), name):
        raise CommandError(f'"{FORMER_PLAYER}" stands for those who have been forgotten already.')
    called = [each for each in everyone if is_called(each, name)]
    profile_ids = {each.profile_id for each in called} - {""}
    if len(profile_ids) > 1:
        print_lines(_people(called))
        raise CommandError(
            f'{len(profile_ids)} profiles are called "{clipped(name, 80)}", so nothing was changed. '
            "Give the id of the one that you mean, or add --guests for those with no profile."
        )
    return Subject(next(iter(profile_ids), ""), name)


def _near(subject: Subject, everyone: Iterable[PlayerReference]) -> list[str]:
    others = (each for each in everyone if not subject.is_(each) and each.name != FORMER_PLAYER)
    lines = _people(each for each in others if is_near(each.name, subject.name))
    shown, more = lines[: _MOST_NEAR + 1], lines[_MOST_NEAR + 1 :]
    return [*shown, f"… and {len(more)} more. Type more of the name."] if more else shown


def _limits_of_a_name(subject: Subject, everyone: Collection[PlayerReference]) -> Iterator[str]:
    """A result keeps nothing but the name of a player who has no profile."""
    found = [each for each in subject.references if not each.profile_id]
    if not found:
        return
    ids = defaultdict(set)
    for each in found:
        ids[each.world].add(each.who)
    count = sum(len(each - {""}) or 1 for each in ids.values())
    yield "With no profile, this finds only this name: games played under another name keep that one."
    if count > 1:
        yield f"At least {count} players with no profile share this name, and all of them are forgotten."
    else:
        yield "1 player with no profile is known to have this name. Any other who used it is forgotten too."
    for name in sorted({each.name for each in found if not is_called(each, subject.name)}):
        if PlayerReference(name, "", None) in everyone:
            yield f'They have also played as "{clipped(name, 80)}". Run this again with that name.'


def _people(references: Iterable[PlayerReference]) -> list[str]:
    rows = {(each.profile_id or "none", each.name, each.world or "the browser") for each in references}
    return columns([("PROFILE", "NAME", "WHERE"), *sorted(rows)]) if rows else []


def _require_all_read(subject: Subject, contents: Contents) -> None:
    if items := [f"{each['pk']} {each['sk']}" for each in contents.unreadable if subject.may_be_in(each)]:
        raise CommandError(
            f"These items cannot be read, and may still hold the player: {clipped(', '.join(items), 500)}. "
            'See "Items that cannot be read" in docs/reference/operating.md.'
        )
