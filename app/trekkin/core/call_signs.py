"""Call signs, such as Brave Otter: names made of our own words, and so safe to show to anyone."""

import re
from collections.abc import Callable
from functools import cache
from itertools import count
from random import Random

from trekkin.core.spelling import in_latin, without_disguise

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
_NUMBERS = [each for each in range(2, 1000) if each not in (69, 88, 420, 666, 911)]
_TRIES_WITHOUT_A_NUMBER = 8
_SAME_SHAPES = str.maketrans("l|!", "iii")


def new_call_sign(random: Random, is_taken: Callable[[str], bool]) -> str:
    """Once most are taken, they get numbers."""
    for attempt in count():
        name = f"{random.choice(_MANNERS)} {random.choice(_CREATURES)}"
        if attempt >= _TRIES_WITHOUT_A_NUMBER:
            name += f" {random.choice(_NUMBERS)}"
        if not is_taken(name):
            break
    return name


def is_call_sign(name: str) -> bool:
    """One with a number does not count, since a number can be an age or a joke."""
    manner, _, creature = name.partition(" ")
    return manner in _MANNERS and creature in _CREATURES


def resembles_a_call_sign(name: str) -> bool:
    """Whether it could be mistaken for one, as it is typed or as the big screen spells it."""
    return any(_any_call_sign().search(_shape(each)) for each in (name, in_latin(name)))


@cache
def _any_call_sign() -> re.Pattern[str]:
    manners, creatures = ("|".join(map(_shape, words)) for words in (_MANNERS, _CREATURES))
    return re.compile(f"(?:{manners})(?:{creatures})")


def _shape(text: str) -> str:
    """Only what tells one word from another at a glance."""
    letters = re.sub("[^a-z]", "", in_latin(without_disguise(text)).lower().translate(_SAME_SHAPES))
    return re.sub(r"(.)\1+", r"\1", letters.replace("rn", "m").replace("vv", "w"))
