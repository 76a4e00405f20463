"""What people may be called, and what they may say."""

import re
import unicodedata
from collections.abc import Callable
from itertools import count
from random import Random

PHRASES = (
    *("Hello!", "Follow me!", "Help!", "To the beacon!", "Nice shot!", "Thanks!"),
    *("Join my crew!", "Good game!"),
)
LONGEST_NAME = 16

_NAME = re.compile(r"[A-Za-z0-9_-]+( [A-Za-z0-9_-]+)*")
_MANNERS = """
    Agile Bold Brave Breezy Bright Calm Cheery Clever Cosmic Daring Dizzy Eager Epic Fancy Fiery
    Frosty Fuzzy Gentle Giant Golden Happy Hasty Jazzy Jolly Keen Lively Lucky Lunar Merry Mighty
    Misty Neon Nifty Nimble Noble Plucky Polar Proud Quick Rapid Rocket Royal Shiny Silver Snappy
    Solar Sonic Speedy Starry Stormy Sunny Super Swift Turbo Wild Wise Witty Zany Zesty Zippy
""".split()  # noqa: SIM905
_CREATURES = """
    Alpaca Badger Bison Cobra Comet Condor Coyote Crane Dingo Dolphin Dragon Eagle Falcon Ferret
    Finch Fox Gecko Griffin Hare Hawk Heron Hippo Ibis Jaguar Kestrel Kiwi Koala Lemur Lion Llama
    Lynx Mantis Meerkat Meteor Moose Narwhal Newt Ocelot Orca Osprey Otter Owl Panda Parrot Penguin
    Phoenix Puffin Puma Raven Rhino Robin Seal Shark Squid Tiger Toucan Turtle Walrus Wombat Zebra
""".split()  # noqa: SIM905
_RUDE_ANYWHERE = """
    arsehole asshole bastard bitch blowjob bollock cocksuck cunt dickhead dildo dumbass faggot fuck
    fuk hitler jackass jizz nigga nigger penis phuck porn pussy retard shit slut tranny twat vagina
    wanker whore
""".split()  # noqa: SIM905
_RUDE_ALONE = """
    anal anus arse ass boob chink cock coon cum dick dyke fag fck gook kike kkk kys nazi paki piss
    prick rape rapist sex sexy spic stfu tit wank wtf
""".split()  # noqa: SIM905
"""These are also parts of harmless words."""
_LOOK_ALIKES = str.maketrans("013457@$авекмнорстухіѕ", "oieastasabekmhopctyxis")


def _stretched(word: str) -> str:
    return "".join(f"{letter}+" for letter in word)


_RUDE = re.compile(
    "|".join(
        (
            *map(_stretched, _RUDE_ANYWHERE),
            *(rf"\b{_stretched(word)}(?:e?s)?\b" for word in _RUDE_ALONE),
            *(rf"\b{'[^a-z]+'.join(word)}\b" for word in (*_RUDE_ANYWHERE, *_RUDE_ALONE)),
        )
    ),
    re.ASCII,
)


def _plain(text: str) -> str:
    """Letter for letter, without accents or disguises."""
    bare = (unicodedata.normalize("NFKD", letter)[0].lower()[0] for letter in text)
    return "".join(bare).translate(_LOOK_ALIKES).replace("_", " ")


def cleaned(text: str) -> str:
    """On one line, with nothing invisible in it, and with rude words starred out."""
    text = " ".join("".join(c for c in text if c.isprintable() or c.isspace()).split())
    for match in reversed(list(_RUDE.finditer(_plain(text)))):
        if not text[match.start() : match.end()].isdigit():
            text = f"{text[: match.start()]}***{text[match.end() :]}"
    return text


def fault_in_name(name: str) -> str:
    if not (2 <= len(name) <= LONGEST_NAME and _NAME.fullmatch(name)):
        return f"A name is 2 to {LONGEST_NAME} letters, digits, dashes and single spaces."
    in_words = re.sub(r"(?<=[a-z])(?=[A-Z])|\d+", " ", name).strip()
    readings = (name, " ".join(in_words.split()), re.sub(r"[ _-]", "", name))
    is_rude = any(cleaned(reading) != reading for reading in readings)
    return "Please choose a friendlier name." if is_rude else ""


def call_signs(random: Random, is_taken: Callable[[str], bool], wanted: int = 6) -> list[str]:
    """Once most are taken, they get numbers."""
    names: dict[str, None] = {}
    for attempt in count():
        name = f"{random.choice(_MANNERS)} {random.choice(_CREATURES)}"
        if attempt > 4 * wanted:
            name += f" {random.randrange(2, 1000)}"
        if not (is_taken(name) or fault_in_name(name)):
            names[name] = None
        if len(names) == wanted:
            break
    return list(names)
