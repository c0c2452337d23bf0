"""Charts, and what a notebook shows."""

from html.parser import HTMLParser
from io import BytesIO

import matplotlib
import pytest
from matplotlib import pyplot
from matplotlib.text import Text

from mathhammer import Distribution, InputError, Result, solve
from mathhammer.charts import style

SIXES = Distribution({0: 25, 1: 10, 2: 1}, "sixes")
NASTY = r"_<script>$\frac$ & 'x'"


@pytest.fixture(autouse=True)
def no_windows():
    matplotlib.use("agg")
    yield
    pyplot.close("all")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_exactly_is_bars_on_labelled_axes():
    ax = SIXES.plot()
    assert [bar.get_height() for bar in ax.patches] == [25 / 36, 10 / 36, 1 / 36]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Sixes", "Chance of exactly this")
    assert SIXES.plot() is ax


@pytest.mark.parametrize(("kind", "ways"), [("at least", [4, 1, 1]), ("at_most", [3, 3, 4])])
def test_a_cumulative_line_has_the_outcomes_that_cannot_happen_too(kind, ways):
    given = style.detached_axes()
    assert Distribution({0: 3, 2: 1}).plot(kind, ax=given, c="red") is given
    [line] = given.lines
    assert line.get_xydata().tolist() == [[k, n / 4] for k, n in enumerate(ways)]
    assert line.get_color() == "red"
    assert not pyplot.get_fignums()


def test_overlaid_bars_stand_side_by_side():
    ax = SIXES.plot(label="a")
    for label in ("b", NASTY):
        SIXES.plot(ax=ax, label=label)
    firsts = [bars[0] for bars in ax.containers]
    edges = [edge for bar in firsts for edge in (bar.get_x(), bar.get_x() + bar.get_width())]
    assert edges == pytest.approx([-0.4, -0.4 / 3, -0.4 / 3, 0.4 / 3, 0.4 / 3, 0.4])
    assert len({bar.get_facecolor() for bar in firsts}) == len(ax.get_legend().texts) == 3
    assert style.png(ax.figure).startswith(b"\x89PNG")


def test_overlaid_lines_differ_in_more_than_colour_and_share_true_labels(shot):
    result = solve(shot())
    ax = result.plot("hits", "at least")
    result.plot("wounds", "at least", ax=ax)
    assert len({line.get_marker() for line in ax.lines}) == 2
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Outcome", "Chance of at least this")


def test_a_lone_model_is_charted_by_its_wounds(shot):
    assert solve(shot()).plot(ax=style.detached_axes()).get_xlabel() == "Wounds lost"
    assert solve(shot(model={"count": 2})).plot().get_xlabel() == "Models slain"


def test_outcomes_far_apart_are_drawn_as_points():
    [line] = Distribution({0: 1, 10**12: 1}).plot().lines
    assert (len(line.get_xdata()), line.get_linestyle()) == (2, "None")


@pytest.mark.parametrize("mistake", [{"kind": "pie"}, {"ax": [1, 2]}])
def test_a_mistake_opens_no_figure(mistake):
    with pytest.raises(InputError, match=next(iter(mistake))):
        SIXES.plot(**mistake)
    assert not pyplot.get_fignums()


def test_a_notebook_shows_a_table_and_a_chart_and_users_text_stays_text(shot):
    before = dict(matplotlib.rcParams)
    scenario = shot({"name": NASTY, "abilities": [NASTY]})
    scenario["attacker"]["name"] = NASTY
    result = solve(scenario)
    for shown, figure in ((result, "11.1%"), (result.explain(), "0.67")):
        page = Page(shown._repr_html_())
        assert {"table", "img"} <= page.tags
        assert "script" not in page.tags
        assert NASTY in page.text
        assert figure in page.text
    assert "Mean0.33" in Page(SIXES._repr_html_()).text
    assert not pyplot.get_fignums()
    assert dict(matplotlib.rcParams) == before


def test_a_document_without_its_scenario_is_still_shown(shot):
    document = solve(shot()).to_dict()
    del document["scenario"]
    assert "Chance to destroy11.1%" in Page(Result.from_dict(document)._repr_html_()).text


@pytest.mark.filterwarnings("error")
def test_a_name_that_the_usual_font_lacks_is_drawn_in_one_that_has_it(shot):
    name = "\u24b6 bolter"  # of matplotlib's fonts, STIX has a circled A and DejaVu has none
    result = solve(shot({"name": name}))
    for ax in (
        result.plot(ax=style.detached_axes(), label=name),
        result.explain().draw(ax=style.detached_axes()),
    ):
        ax.figure.savefig(BytesIO())  # which would warn of a missing glyph
        (text,) = (text for text in ax.findobj(Text) if text.get_text() == name)
        assert len(text.get_fontfamily()) == 2
