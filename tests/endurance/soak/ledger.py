"""What the kiosk has told its visitors, to be held against what it stored."""

import json
from collections import Counter

from endurance.soak.venue import DATA, seen_from_outside, stored


class Ledger:
    def __init__(self):
        self.counts = Counter()
        self.results = set()
        """Each a game and its points."""
        self.volumes = set()
        """The last that was acknowledged, and any ordered since."""
        self.clocks = set()
        """The dates that the web port has given."""
        self.presses = set()
        self.accounts = set()
        self.field_game = set()
        """The nodes of the game that is certainly on. Each game has a new set."""
        self.shouts = {}
        """On the bridge: for the words of each command, the way to do it."""

    def lost(self):
        missing = self.results - set(stored("SELECT game, points FROM rounds"))
        for game, file in (("bridge", "high"), ("cycles", "cycles"), ("drones", "drones")):
            rows = seen_from_outside(f"{DATA}/{file}_scores.txt").read_text().splitlines()
            table = [int(row.split()[-1]) for row in rows]
            to_beat = min(table) if len(table) == 10 else 0
            told = (points for name, points in self.results if name == game)
            missing |= {(file, each) for each in told if each > to_beat and each not in table}
        choices = json.loads(seen_from_outside(f"{DATA}/console.json").read_bytes())["settings"]
        if not self.volumes & {each["value"] for each in choices if each["key"] == "volume"}:
            missing.add(("volume", *self.volumes))
        presses = (
            "SELECT body ->> '$.params.node', body ->> '$.params.boot', body ->> '$.params.seq'"
        )
        missing |= self.presses - set(stored(f"{presses} FROM field_events"))
        missing |= self.accounts - {name for (name,) in stored("SELECT name FROM asteria_accounts")}
        return missing
