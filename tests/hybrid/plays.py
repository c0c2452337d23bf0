"""Small rolls played a die at a time, which several of the hybrid's procedures are made of."""

from worked_rolls import each


def initiative(value):
    return lambda die: (face := die(6)) != 6 and face <= value


def hit(wounds_on, *saved_on):
    """Plays one hit: its wound roll, then each save or Feel No Pain roll."""
    return lambda die: die(6) >= wounds_on and all(die(6) < needs for needs in saved_on)


def unfelt_on_5(die):
    return die(6) < 5


def holds(leadership, lost):
    return lambda die: (face := die(6)) == 1 or face + lost <= leadership


def d3_on(faces):
    return lambda die: die(3) if die(6) <= faces else 0


def hits_of_a_d6(one_hit):
    return lambda die: each(die, die(6), one_hit)
