"""Which names are replaced, and by what. The examples are model-labelled."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlor.errors import Misconfigured
from parlor.match import Player
from parlor.names import shown, shown_name
from parlor.names.generated import ADJECTIVES, ANIMALS
from parlor.names.rude import is_rude
from parlor.settings import MAX_ALLOWED_LENGTH, MAX_BLOCKED_LENGTH

RUDE = """
    Shithead, xXfuckXx, xXshitXx, s h 1 t, S.H.I.T., sh1thead, $h!t, shiiiit, sHiT, Sh it, shit123, f u c k,
    fuuuck, fvck, f*ck, f**k, F_U_C_K_you, ｆｕｃｋ, 𝐟𝐮𝐜𝐤, 🅵🆄🅲🅺, ꜰᴜᴄᴋ, fück, fu\u200bck,
    f\u0336u\u0336ck, fuсk,
    motherfucker, b1tch, B I T C H, a55hole, @ss, @$$, bigass, BigDick, dickface, mydick, cocklord, holyshit,
    shitlord, Mr Penis, p3n1s, n1gg3r, Hitler, nazi, naziboy, KKK, sexyboy, pornking, Bob is gay, bobsucks,
    cunt, xxcuntxx, wanker99, Cassandra Shit, Hancockfuck, 田中shit, 🖕,
    bumhole, Bum Face, bigbum, poohead, knobend,
    Mierda, MIÉRDA, m13rd4, Cabrón, cabron, Coño, puto, PutaMadre, putoamo, hijo de puta, Ana Pendeja,
    ちんこ, チンコ, ﾁﾝｺ, チんコ, ち ん こ, ちーんこ, ち○こ, おちんちん, ぉっぱぃ, ｾｯｸｽ, うんこマン, chinko,
    死ね, 死 ネ, 田中死ね, しね, タヒね, おまえしね, ﾊﾞｶ, バーカ, ばかやろう, 田中バカ, クソ野郎,
    8===D, 8=D, ８＝＝Ｄ, 8 = = D, B==D~~, 8---D, c===3, 8===>, Ann 8==D, (.)(.), ( o Y o ), (_!_), ..|..,
    ╭∩╮, 凸(-_-), 8══D, 8——D, 卐, 🍆💦, 80085
"""
REAL = """
    Cassandra, Hancock, Dickson, Nazir, Shital, Sexton, Penistone, Phuc, Phúc, Titus, Analise, Scunthorpe,
    CASSANDRA, hancock, Cassandra99, John Hancock, emilydickson, Cockburn, Cummings, Dickens, Essex, Hassan,
    Yoshito, Matsushita, Takeshita, Fukuda, Harshit, Ishita, Siriporn, Nigel, Jesús, Randy, Dong, Wang, Ho,
    Ana Lopez, AnaLopez, Ana L, Anna L., Josh It, Chin Kim, Ben Isaac, Bob, Player 455, Guest, Player 1, A**,
    Assassin, Classic, Grape, Peacock, Titan, Butterfly, Spicy, Raccoon, Pixie, Pooh, O'Shea, Zoë, 😀,
    山下, さくら, シタ, שירה, דוד, محمد, نظير, Саша, Νίκος,
    Album, Bumblebee, Concha, Maricarmen, Penélope, Vergara, Computadora, Muñoz, Chinatsu, Bakari,
    かなめ, かすみ, ルーカス, デブラ, ばばあきら, まつおかまな, つばき, パチンコ, フェラーリ,
    イブラヒモビッチ, 金子, 相馬,
    =D, 8-), 8D, B-Dog, Year 8-Dan, <3, (^_^), (o_o), (*^▽^*), Ann (8), A=B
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
    assert [name for name in names if len(name) > 12 or is_rude(name)] == []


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


@pytest.mark.parametrize(
    "typed",
    [
        "Nigar,Ashit,Kike,Van Dick",
        " nigar ,  ASHIT, Kiké , vandick, van dick,",
        "Nigar Əliyeva, Ashit K., Kike García-López, Tom VanDick",
        '"Nigar Ashit Kike Van Dick"',
        "\ufeffＮｉｇａｒ、“Ashit”;Kike\r\nVan Dick\r\n",
    ],
)
def test_a_school_lets_a_name_through_however_the_admin_typed_it(monkeypatch, typed):
    names = listed("Nigar, NIGAR, Nigâr A, ashit, Ashit Rao, Kike, Kike S., K Kike, Kike3, KikeRuiz, vandick")
    assert list(filter(is_replaced, names)) == names
    monkeypatch.setenv("ALLOWED_NAMES", typed)
    assert list(filter(is_replaced, names)) == []


def test_an_allowed_name_shields_nothing_beside_it_and_no_disguise(monkeypatch):
    monkeypatch.setenv("ALLOWED_NAMES", "Ashit, Kike S, Nigar, Dick, Fu, Christina")
    monkeypatch.setenv("BLOCKED_WORDS", "chris")
    rude = """Ashit Shit, Shit Ashit, A shit, ashithead, Kikes, K1ke, dirtykike, Nigar sucks, NigarFuck,
        Nigger, Dick Head, Fu c k, Kike 8==D, Kike死ね, Christina Chris"""
    assert [name for name in listed(rude) if not is_replaced(name)] == []
    assert not any(map(is_replaced, ["Dick", "Christina"]))
    monkeypatch.setenv("NAMES", "generated")
    assert is_replaced("Ashit")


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
        ("ALLOWED_NAMES", "a" * (MAX_ALLOWED_LENGTH + 1), "150"),
    ],
    ids=["mode", "blocked", "allowed"],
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
