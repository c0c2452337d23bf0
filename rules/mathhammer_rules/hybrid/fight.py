"""A combat, after which each side tests Morale for its own losses, whoever has won."""

from collections.abc import Iterator
from functools import partial

from mathhammer.probability.weights import Weights, certain
from mathhammer_rules.classic import fight
from mathhammer_rules.classic.fight.customs import Customs
from mathhammer_rules.classic.fight.remnant import Remnant
from mathhammer_rules.classic.fight.result import Fate, Reckoning


class _Reckoning(Reckoning):
    customs = Customs(played=("`morale_failed`",))

    def fate(self, own: Remnant, foe: Remnant, lost_by: int) -> Weights[Fate]:
        if slain := own.squad.slain(own.state):
            return self.tested(own, foe, slain, is_beaten=lost_by > 0)
        return certain(Fate(own.state))

    def scoring(self) -> Iterator[str]:
        yield from super().scoring()
        yield (
            "Each side that lost models tests Morale on them, and `breaks` if it fails. The models "
            "that then flee are the roll `Combat Attrition`, and are not among the losses."
        )
        yield (
            "The core rules name no winner and roll no Sweeping Advance, though special rules "
            "speak of both. They are 7th edition's here, for a loser that fails its Morale test."
        )


STANCE = fight.STANCE._replace(of_every_model=("Fight First",))
play = partial(fight.play, reckoning=_Reckoning)
