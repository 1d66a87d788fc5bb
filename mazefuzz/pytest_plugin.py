"""Adds `--mazefuzz` to pytest. Without the flag, nothing more is imported or changed."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--mazefuzz", action="store_true", help="check the maze solvers in [tool.mazefuzz]")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("--mazefuzz"):
        from mazefuzz.pytest_items import Guard

        config.pluginmanager.register(Guard(config), "mazefuzz-guard")
