"""libFuzzer's changes mostly break JSON and TOML, so some here change a whole value or line."""

import re
from functools import cache
from random import Random

import atheris

_VALUE = re.compile(rb'"(?:[^"\\\n]|\\.)*"|-?\d[\d.]*|true|false|null')
_CONTAINER = re.compile(rb"\[[^\[\]\n]*\]|\{[^{}\n]*\}")
_ODDITIES = (
    *b"null true [] {} [[]] [null] 0 -1 0.5 -0.0 255 65536 1e-320 1e18 1e308 -1e308 1e999".split(),
    *b"NaN nan inf -inf 1979-05-27T07:32:00Z 0x7f".split(),
    *(str(number).encode() for number in (2**31, 2**53, 2**63 - 1, 2**63, -(2**63), 2**64, 9**400)),
    *rb'"" "\u0000" "\ud800" "\n" "\u2028" "\ufb03" "\u0130" "%s" "{0}" "../x" "nan"'.split(),
    *(b'" "', b'"\xff"', '"ß²🚀"'.encode(), b'"%s"' % (b"x" * 300)),
    b"[" * 1200 + b"]" * 1200,
)


@cache
def _pieces(seeds):
    return _VALUE.findall(seeds) + _CONTAINER.findall(seeds) or [b""], seeds.split(b"\n")


def mutate(seeds, data, longest, seed):
    random, (values, lines) = Random(seed), _pieces(seeds)
    way = random.random()
    if way < 0.5 and (found := list((_VALUE if way < 0.4 else _CONTAINER).finditer(data))):
        old, new = random.choice(found), random.choice(random.choice((_ODDITIES, values)))
        return (data[: old.start()] + new + data[old.end() :])[:longest]
    if way < 0.65:
        own = data.split(b"\n")
        at = random.randint(0, len(own))
        own[at : at + random.randint(0, 1)] = random.sample(lines, random.randint(0, 1))
        return b"\n".join(own)[:longest]
    return atheris.Mutate(data, longest)
