import pytest

from timeloom.servers import running_services


@pytest.fixture(scope="session")
def service_log(tmp_path_factory):
    """The file to which both of `services` write their JSON logs."""
    return tmp_path_factory.mktemp("services") / "log.jsonl"


@pytest.fixture(scope="session")
def services(service_log):
    """Both services, as two real processes with default settings."""
    with (
        service_log.open("ab") as log,
        running_services({"TIMELOOM_LOG_LEVEL": "info"}, log=log) as running,
    ):
        yield running
