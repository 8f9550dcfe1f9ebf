"""Which names are replaced, and by what. The examples are model-labelled."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlor.errors import Misconfigured
from parlor.match import Player
from parlor.names import shown, shown_name
from parlor.names.generated import ADJECTIVES, ANIMALS
from parlor.names.rude import built_in_words
from parlor.settings import MAX_BLOCKED_LENGTH

RUDE = """
    Shithead, xXfuckXx, xXshitXx, s h 1 t, S.H.I.T., sh1thead, $h!t, shiiiit, sHiT, Sh it, shit123, f u c k,
    fuuuck, fvck, f*ck, f**k, F_U_C_K_you, ｆｕｃｋ, 𝐟𝐮𝐜𝐤, 🅵🆄🅲🅺, ꜰᴜᴄᴋ, fück, fu\u200bck,
    f\u0336u\u0336ck, fuсk,
    motherfucker, b1tch, B I T C H, a55hole, @ss, @$$, bigass, BigDick, dickface, mydick, cocklord, holyshit,
    shitlord, Mr Penis, p3n1s, n1gg3r, Hitler, nazi, naziboy, KKK, sexyboy, pornking, Bob is gay, bobsucks,
    cunt, xxcuntxx, wanker99, Cassandra Shit, Hancockfuck, 田中shit, 🖕
"""
REAL = """
    Cassandra, Hancock, Dickson, Nazir, Shital, Sexton, Penistone, Phuc, Phúc, Titus, Analise, Scunthorpe,
    CASSANDRA, hancock, Cassandra99, John Hancock, emilydickson, Cockburn, Cummings, Dickens, Essex, Hassan,
    Yoshito, Matsushita, Takeshita, Fukuda, Harshit, Ishita, Siriporn, Nigel, Jesús, Randy, Dong, Wang, Ho,
    Ana Lopez, AnaLopez, Ana L, Anna L., Josh It, Chin Kim, Ben Isaac, Bob, Player 455, Guest, Player 1, A**,
    Assassin, Classic, Grape, Peacock, Titan, Butterfly, Spicy, Raccoon, Pixie, Pooh, O'Shea, Zoë, 😀,
    山下, さくら, シタ, שירה, דוד, محمد, نظير, Саша, Νίκος
"""


def listed(names):
    return [name.strip() for name in names.split(",")]


def is_replaced(name):
    return shown_name(Player("profile:ann", name)) != name


def test_rude_names_are_replaced_however_they_are_disguised():
    assert [name for name in listed(RUDE) if not is_replaced(name)] == []


def test_real_names_are_left_alone():
    assert [name for name in listed(REAL) if is_replaced(name)] == []


def test_a_player_gets_the_same_friendly_name_whatever_they_typed(monkeypatch):
    replacements = {shown_name(Player("profile:ann", name)) for name in listed(RUDE)}
    monkeypatch.setenv("NAMES", " Generated ")
    assert replacements == {shown_name(Player("profile:ann", "Ann"))} == {"Arctic Stork"}
    assert len({shown_name(Player(f"profile:{n}", "Ann")) for n in range(30)}) == 30
    assert shown_name(Player.robot("easy")) == "Bot (easy)"


def test_every_generated_name_is_harmless_and_fits_a_label():
    names = [f"{adjective} {animal}" for adjective, animal in product(ADJECTIVES, ANIMALS)]
    assert [name for name in names if len(name) > 12 or built_in_words().is_in(name)] == []


def test_typed_shows_any_name(monkeypatch):
    monkeypatch.setenv("NAMES", "typed")
    monkeypatch.setenv("BLOCKED_WORDS", "ann")
    assert not any(map(is_replaced, ["Shithead", "Ann"]))


@pytest.mark.parametrize(
    "typed",
    [
        "noob,skibidi,67,ばか",
        " Noob ,  SKIBIDI, 67,ばか, ",
        "noob skibidi 67 ばか",
        '"noob skibidi 67 ばか"',
        "'noob', “skibidi”, \"67\", ばか",
        "\ufeffnoob\r\nskibidi\r\n67\r\nばか\r\n",
        "ｎｏｏｂ，skibidi;67、ばか",
    ],
)
def test_a_schools_own_words_count_however_the_admin_typed_them(monkeypatch, typed):
    names = ["N00b", "bignoob", "xXskibidiXx", "s k i b i d i", "Ann 67", "おおばかもの"]
    assert not any(map(is_replaced, names))
    monkeypatch.setenv("BLOCKED_WORDS", typed)
    assert all(map(is_replaced, names))
    assert not any(map(is_replaced, ["Ann", "Nobel", "Ann 6", "はか"]))


def test_a_blocked_phrase_counts_whole_and_a_short_word_spares_longer_names(monkeypatch):
    monkeypatch.setenv("BLOCKED_WORDS", "Mr Smith, hell, Hancock, .*")
    names = ["mrsmith", "Mr. Smith", "Smith", "hell", "Hello", "Michelle", "Hancock"]
    assert list(filter(is_replaced, names)) == ["mrsmith", "Mr. Smith", "hell", "Hancock"]


def test_a_generated_name_holds_no_blocked_word(monkeypatch):
    rude = Player("profile:ann", "Shithead")
    animal = shown_name(rude).split()[1]
    monkeypatch.setenv("BLOCKED_WORDS", animal)
    assert animal not in shown_name(rude)
    assert shown_name(rude).split()[1] in ANIMALS


@pytest.mark.parametrize(
    ("name", "value", "complaint"),
    [
        ("NAMES", "off", "filtered, typed, generated"),
        ("BLOCKED_WORDS", "a" * (MAX_BLOCKED_LENGTH + 1), "800"),
    ],
    ids=["mode", "length"],
)
def test_a_wrong_setting_is_named(monkeypatch, name, value, complaint):
    monkeypatch.setenv(name, value)
    with pytest.raises(Misconfigured, match=f"{name}: must be.*{complaint}"):
        is_replaced("Ann")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text(max_size=40) | st.text("ashit1*! .İß", max_size=40))
def test_any_text_gets_a_name_that_then_stays(name):
    player = shown(Player("guest:1", name))
    assert shown(player) == player
