"""What other programs read of a check keeps all that version 0.1.0 wrote. More may be added."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from mathhammer.checking import check, check_simulator

STORED = Path(__file__).parent / "stored"


def assert_keeps(stored, fresh):
    if isinstance(stored, dict):
        for key, value in stored.items():
            assert_keeps(value, fresh[key])
    elif isinstance(stored, list):
        for old, new in zip(stored, fresh, strict=True):
            assert_keeps(old, new)
    else:
        assert fresh == pytest.approx(stored)


@pytest.fixture
def report():
    return check_simulator(lambda request: {"error": "no dice"}, STORED, shrink=False)


def test_a_verdict(coins):
    verdict = check(coins, {0: 250, 1: 500, 2: 250})
    assert_keeps(json.loads((STORED / "verdict.json").read_text()), verdict.to_dict())


def test_a_report(report):
    assert_keeps(json.loads((STORED / "report.json").read_text()), report.to_dict())


def test_a_report_as_junit(report):
    def outline(xml):
        return [[x.tag, x.attrib | {"time": ""}] for x in ElementTree.fromstring(xml).iter()]

    assert_keeps(outline((STORED / "report.xml").read_text()), outline(report.to_junit()))
