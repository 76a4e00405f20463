import pytest
from rigs.browser import chromium


@pytest.fixture(scope="module")
def running_chromium():
    with chromium() as browser:
        yield browser


@pytest.fixture
def browser(running_chromium):
    yield running_chromium
    for context in running_chromium.contexts:
        context.close()
