"""Its old name."""

from trekkin.effects.client import EffectsClient

EffectsKeeper = EffectsClient
