import pytest

from tests.http.support import client


@pytest.fixture(scope="session")
def timex(services):
    with client(services.timex_url) as connected:
        yield connected


@pytest.fixture(scope="session")
def timeline(services):
    with client(services.timeline_url) as connected:
        yield connected


@pytest.fixture(params=[("timex", "/recognize"), ("timeline", "/timeline")], ids=lambda p: p[0])
def endpoint(request):
    """Each service's client with its main route, for what both must do alike."""
    name, route = request.param
    return request.getfixturevalue(name), route
