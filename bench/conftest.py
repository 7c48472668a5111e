import shutil

import pytest

from instructions import count_instructions
from workloads import all_workloads


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow benchmarks")


def chosen_workloads(config):
    return [name for name, each in all_workloads().items() if each.quick or not config.getoption("quick")]


def pytest_generate_tests(metafunc):
    if "workload" in metafunc.fixturenames:
        metafunc.parametrize("workload", chosen_workloads(metafunc.config))


@pytest.fixture(scope="session")
def instructions(request):
    """By workload, for those that this run has selected; empty without valgrind."""
    selected = [
        item.callspec.params["workload"] for item in request.session.items if "workload" in item.fixturenames
    ]
    return count_instructions(selected) if shutil.which("valgrind") else {}
