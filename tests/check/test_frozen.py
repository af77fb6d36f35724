"""Stored proofs are compared with these formulas, so a hash here must never be changed."""

import hashlib

import numpy as np
import pytest
from hypothesis import given

from lifesearch import CheckError, Rule
from lifesearch.check import rule_clauses
from tests import oracle
from tests.check.claims import SAMPLES

# Of the formulas that version 1 of the proofs has.
HASHES = {
    "orphan": "9895c9d57aef3a0b",
    "three back": "f3aa242cf8138cfa",
    "round a torus": "acf25e61de0a15c4",
    "by a wall": "00f5294653b2af3a",
    "cone": "3dd6bf114f7e9269",
    "margin": "7c94559651431668",
    "alone": "4daff9e7feaaae52",
    "alone on a torus": "eeb6ab499df6a20b",
    "corridor": "4c3555ff706936f7",
    "still life": "e120c77398bed2d1",
    "period 4": "b3639db57cb33ac9",
    "period 6": "358971a713211f9c",
    "diagonal glide": "dc9231b778f4f549",
    "orthogonal glide": "111ff06b97c35195",
    "ship on a torus": "510fba3352efb769",
    "between walls": "9954c3f569aab542",
    "template": "08bebed71135588d",
    "exempt cells": "a0f3430b5f023866",
    "populous": "1135065e19aa2b30",
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_formula_is_the_one_of_version_1(name):
    clauses = sorted(map(sorted, SAMPLES[name].formula()))
    assert hashlib.sha256(repr(clauses).encode()).hexdigest()[:16] == HASHES[name]


@given(oracle.rules)
def test_the_audit_refuses_clauses_that_say_too_much_or_too_little(rule):
    clauses = rule_clauses.rule_clauses(rule.table)
    flipped = clauses.copy()
    flipped[0, 9] *= -1
    never_alive = np.array([[0] * 9 + [-1]])
    for wrong in (flipped, np.concatenate([clauses, never_alive]), clauses[clauses[:, 9] == 1]):
        with pytest.raises(CheckError, match="disagree with the rule"):
            rule_clauses.audit(wrong, rule.table)


def test_clauses_are_audited_before_they_are_used(monkeypatch):
    honest = rule_clauses._largest_cubes
    monkeypatch.setattr(rule_clauses, "_largest_cubes", lambda *arguments: honest(*arguments)[::2])
    with pytest.raises(CheckError):
        rule_clauses.rule_clauses(Rule.parse("B347/S1568").table)
