"""A marker's hits, where the user says how many models it covers."""

from itertools import product
from math import prod

from mathhammer.errors import InputError
from mathhammer.probability.weights import followed_by, mapped
from mathhammer_rules.classic import covered
from mathhammer_rules.classic.geometry import Counts
from mathhammer_rules.classic.markers.hits import BLAST, CLOVER
from mathhammer_rules.classic.terms import Marker

_FACES_OF_CIRCLE = {0: 1, 1: 1, 2: 1, 3: 1, 4: 2}  # a 5 and a 6 strike the same one


def as_given(given: tuple[covered.Models, ...], marker: Marker) -> dict[Counts, int]:
    """The models in each zone of one marker. The zones are taken to be independent."""
    zones = [covered.weights(zone) for zone in given]
    if marker.shape == CLOVER and len(zones) == len(_FACES_OF_CIRCLE):
        return mapped(followed_by(_FACES_OF_CIRCLE, zones.__getitem__), lambda models: (models,))
    expected = len(marker.sizes) if marker.shape == BLAST else 1
    if len(zones) != expected:
        wanted = (
            "a list of 3, for the inner, middle and outer zone" if expected > 1 else "one value"
        )
        raise InputError(f"should be {wanted} for this marker", place=("models_covered",))
    return {
        tuple(models for models, _ in each): prod(weight for _, weight in each)
        for each in product(*(zone.items() for zone in zones))
    }
