"""Invents names that can be said aloud, suit their site and share one flavour."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass
from itertools import count

from generators.seeds import Stream


@dataclass(frozen=True)
class _Flavour:
    """The sounds of one language. Each field is a list of choices, parted by spaces."""

    onsets: str
    vowels: str
    codas: str
    settlement: str
    harbour: str
    riverside: str
    wood: str
    upland: str
    water: str
    land: str
    given: str


_FLAVOURS = (
    _Flavour(
        onsets="b br c cr d f g h k l m n p r s st t th w wh",
        vowels="a a e e i o o ea",
        codas="l ld n nd r rn m sh th ck ll rl",
        settlement="ton ham bury wick stead field worth by ing ington",
        harbour="haven port sea ness sand quay",
        riverside="ford brook well wade bourne",
        wood="wood hurst holt shaw den",
        upland="don low ridge combe fell",
        water="e en er ey ow el",
        land="ia mark land or mere",
        given="a ic win red ith wen mund",
    ),
    _Flavour(
        onsets="b br d f g gr h k l m n r s sk st sv t th v",
        vowels="a a e i o o u ei",
        codas="l ld n nd r rn rg m s sk ll v",
        settlement="by stad heim garth torp tun set rud",
        harbour="vik havn sund nes vaag",
        riverside="foss vad aker bekk elv",
        wood="skog lund holt mark vid",
        upland="fell berg dal haug rand",
        water="a la na ra en ma",
        land="heim gard mark land und",
        given="a ulf rid ar olf dis vald",
    ),
    _Flavour(
        onsets="b br c cr d dr g gl gw k l m n p r t tr",
        vowels="a a e e i o u ae y",
        codas="l n nn r rr th ch d m s",
        settlement="an och more ick wen dun gan agh loe",
        harbour="porth mor aven tray cala",
        riverside="aber ryd avon inver linn",
        wood="coed derry kell ross wyth",
        upland="bryn ard drum tor cairn",
        water="y wy on an ith ach",
        land="ion edd ada wyn eth",
        given="an wen eth og wyn id a",
    ),
    _Flavour(
        onsets="b br c d f fl g l m n p r s t tr v",
        vowels="a a e e i o o ia u",
        codas="l ll n nt r rr s st m v nd",
        settlement="ona ento ara ino essa ano etta era ia",
        harbour="amar oporto ariva acala arena",
        riverside="afonte oponte avado ario aqua",
        wood="aselva obosco averde eto alba",
        upland="omonte arocca ocolle alto avalle",
        water="o a io ona ero ese",
        land="ia ora ania essa oria",
        given="o a ina ardo ella io etta",
    ),
    _Flavour(
        onsets="b br d dr g k kr l m n p r s sl t v vl z",
        vowels="a a e e i o o u",
        codas="l n r v z d sh m b st",
        settlement="ov ovo grad itsa in any evo ets ova",
        harbour="omor istan oliman ozaliv omys",
        riverside="obrod orek omost ovoda otok",
        wood="oles obor odub olipa ogay",
        upland="ogor okamen overh oskala odol",
        water="a ava ina na itsa va",
        land="avia enia osk ania ovia",
        given="a omir ek oslav ana ko ena",
    ),
    _Flavour(
        onsets="b d f h j k kh m n r s sh t z",
        vowels="a a a i i u e",
        codas="l m n r z sh d b h rz",
        settlement="abad an ara kand iya un esh ir at",
        harbour="amina bandar asahil ibar aras",
        riverside="arud awadi ain anahr apul",
        wood="abagh anakhl awaha idar asarv",
        upland="akuh atal ajabal adiz asang",
        water="ab a un ar is an",
        land="istan ara esh ur ira",
        given="a im ir an ah ud ina",
    ),
)

_FORMS = {
    "ruin": "Ruins of {0}|{0} Keep|Old {0}|{0} Abbey|Fallen {0}|{0} Watch|{0} Stones|Tower of {0}",
    "dungeon": "{0} Crypt|Tomb of {0}|{0} Barrow|Vaults of {0}|{0} Deep|Halls of {0}|Pit of {0}",
    "upland dungeon": "{0} Mine|Caves of {0}|{0} Deep|{0} Delve|Halls of {0}|{0} Hollow",
    "bridge": "{0} Bridge",
    "ford": "{0} Ford",
    "junction": "{0} Fork|{0} Cross|{0} Turn",
    "district": "{0} Ward|{0} Quarter|{0} End|{0} Side",
    "range": "{0} Mountains|{0} Range|{0} Peaks|{0} Heights|{0} Fells|Spine of {0}|{0} Crags",
    "lake": "Lake {0}|Lake {0}|{0} Water|{0} Mere",
}
_NAMED_THEMES = {
    "cave": "cave caves cavern caverns grotto grottoes hollow mine mines delve",
    "crypt": "crypt crypts tomb tombs barrow barrows vault vaults catacomb catacombs halls",
}
_UNSAYABLE = re.compile(
    r"[^aeiouy]{4}|[aeiouy]{3}|(..+)\1|[^aeiouy]([^aeiouy])\2|([^aeiouyl])\3[^aeiouy]|hh|vv|kb|lll"
    r"|[^aeiouycstkwgp]h[^aeiouy]|[^aeiouy][^aeiouyh][mnr][aeiouy]|[^aeiouy]r[aeiouy]+r|[^aeiouy]l[aeiouy]+l"
    r"|rw[aeiouy]+r|[st]hs|ea(ck|ll|sh|nd|ld)|rl[^aeiouy]"
)
_UNSEEMLY = re.compile(
    "(?<!s)hell|anal|anus|arse|ass|bast|bimb|boner|bum|cack|clit|cock|coon|crap|cum|cun|damn|dick|dik|dild"
    "|dong|drunk|dyk|fack|fag|fart|feck|fick|fuc|fuk|gay|gonad|hardon|hebe|herp|hitl|hiv|homey|homo|hore"
    "|jerk|jiz|kack|kik|kill|klan|kock|kuk|kum|kun|kurv|lez|lube|lust|merd|mong|moron|murd|mutha|nad|naz|neg"
    "|nig|nob|nud|organ|pecker|pedo|penis|pimp|pinko|pis|poo|porn|prick|pub|puta|puto|rape|sadis|seamen"
    "|semen|sex|shat|shit|shiz|slav(?!$)|slut|smeg|sodom|suck|suka|tard|teat|terd|test|tit|turd|tush|vag"
    "|vomit|vulg|vulv|wang|wank|whor|womb"
)
"""What no name may hold anywhere."""
_EVERYDAY = re.compile(
    "bad|bald|ball|bath|bill|bom|bother|brash|breath|brother|bull|burn|butt|cash|crack|crash|crock|dad|dam"
    "|dead|deal|death|dim|dink|dis|doll|dork|dull|dum|fat|fish|fubar|gash|god|hack|ham|heal|heck|hick|him"
    "|hol[dl]|horn|ill|isis|jihad|kick|lick|lol|mad|mam|mash|meal|meth|mock|mold|mom|moth|muck|mum|muslim"
    "|neck|ninny|null|other|pack|peck|pick|pill|pock|pot|prock|rack|ram|rash|rather|rehab|rock[aeiouy]|rum"
    "|sack|sad|sell|sham|sick|sin|skull|slam|slum|smell|sock|sudan|tack|team|tell|tesla|thick|tick|tramp"
    "|trash|trick|troll|wack|wha|whim|wick"
)
"""Words that a reader would take for something else, if a name began with one."""
_LONGEST_WORD = 12
_TRIES_BEFORE_LENGTHENING = 12


class Namer:
    """Gives out names in the flavour that its seed chooses, and never the same one twice."""

    def __init__(self, seed: int) -> None:
        self._random = Stream(seed, "names")
        self._flavour = self._random.choice(_FLAVOURS)
        self._taken: set[str] = set()

    def reserve(self, name: str) -> None:
        """Never give out this name, in any case of letters."""
        self._taken.add(name.casefold())

    def place(self, kind: str, terrain: str = "plains", river: bool = False, sea: bool = False) -> str:
        """A name for a place of this kind, which tells of its water or its ground."""
        flavour, upland = self._flavour, terrain in ("hills", "mountains")
        if kind in _FORMS:
            form = "upland dungeon" if kind == "dungeon" and upland else kind
            return self._name(f"{flavour.water} {flavour.given}", _FORMS[form])
        if kind == "port":
            return self._name(flavour.harbour)
        fitting = (
            (flavour.harbour, sea),
            (flavour.riverside, river),
            (flavour.wood, terrain == "forest"),
            (flavour.upland, upland),
        )
        endings = " ".join(ending for ending, fits in fitting if fits)
        return self._name(endings if endings and self._random.chance(0.6) else flavour.settlement)

    def river(self) -> str:
        """A river's bare name, such as Aln."""
        return self._name(self._flavour.water)

    def range(self) -> str:
        """A name for a chain of mountains."""
        return self._name(f"{self._flavour.water} {self._flavour.given}", _FORMS["range"])

    def lake(self) -> str:
        """A name for a lake."""
        return self._name(self._flavour.water, _FORMS["lake"])

    def world(self) -> str:
        """A name for the whole land."""
        return self._name(self._flavour.land)

    def person(self) -> str:
        """A given name."""
        return self._name(self._flavour.given)

    def _name(self, endings: str, forms: str = "{0}") -> str:
        """A fresh word in one of the forms. Words grow longer as the short ones run out."""
        flavour, pick = self._flavour, self._pick
        for attempt in count():
            extra = attempt // _TRIES_BEFORE_LENGTHENING % 3
            word = pick(flavour.onsets) if self._random.chance(0.88) else ""
            word += "".join(pick(flavour.vowels) + pick(flavour.codas) for _ in range(1 + extra))
            word = (word + pick(endings)).capitalize()
            name = self._random.choice(forms.split("|")).format(word)
            if self._is_free(word, name) and _is_fit(word.lower(), _LONGEST_WORD + 3 * extra):
                break
        self.reserve(word)
        self.reserve(name)
        return name

    def _pick(self, choices: str) -> str:
        return self._random.choice(choices.split())

    def _is_free(self, *names: str) -> bool:
        return self._taken.isdisjoint(name.casefold() for name in names)


def first_unused(candidates: Iterable[str], taken: Container[str]) -> str:
    """The first candidate that is not taken, or "" if all are. No later candidate is drawn."""
    return next((name for name in candidates if name not in taken), "")


def theme_named(name: str) -> str | None:
    """The theme that a dungeon's name promises, if any. "Caves of the Tomb" and "Tomb Caves" are caves."""
    head = re.split(r"\bof\b", name.casefold())[0]
    for word in reversed(re.findall(r"\w+", head)):
        for theme, words in _NAMED_THEMES.items():
            if word in words.split():
                return theme
    return None


def _is_fit(word: str, longest: int) -> bool:
    unfit = _UNSAYABLE.search(word) or _UNSEEMLY.search(word) or _EVERYDAY.match(word)
    return 3 <= len(word) <= longest and not unfit
