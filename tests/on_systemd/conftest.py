"""Molecule runs these, in order, once it has converged the lab."""

import pytest
from rigs import lab
from rigs.remote import QUICK_GAMES


@pytest.fixture(autouse=True)
def nobodys_home():
    """Here the home folder stays, for its package cache."""
    with lab.inside(lab.NETWORK):
        yield
    for pi in lab.PIS:
        pi.unplug_panels()


@pytest.fixture(scope="session")
def pis():
    """Each with a venue's own settings, and a score to lose."""
    with lab.inside(lab.NETWORK):
        for pi in lab.PIS:
            pi.write("/boot/firmware/trekkin.toml", f'name = "{pi.name}"\n{QUICK_GAMES}')
            pi.run("systemctl restart trekkin")
        for pi in lab.PIS:
            pi.play()
            pi.wait_until_drawing()
    return lab.PIS
