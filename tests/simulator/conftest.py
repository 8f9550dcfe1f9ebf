import pytest

from parlor_tools.local.topia import simulated_topia
from parlor_tools.simulator.playground import Playground
from tests.simulator.caller import Caller
from tests.simulator.tab import Tab


@pytest.fixture
def app():
    return Caller()


@pytest.fixture
def demo(stack):
    """The world behind the simulator's page, which is mounted as `parlor dev` mounts it."""
    with simulated_topia(stack) as simulator, stack.configured():
        playground = Playground(simulator, stack.environment["APP_URL"], stack.environment["TABLE_NAME"])
        stack.mount("/topia/", playground)
        yield playground.demo


@pytest.fixture
def open_tab(stack, demo, new_page):
    return lambda query="": Tab(new_page("laptop"), f"{stack.url}/topia/{query}")
