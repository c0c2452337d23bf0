"""The cache of units, and downloads from a local server."""

import gc
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from armies import invented as i
from mathhammer import InputError, load_units, solve
from mathhammer.armies import download, limits, loading, store


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MATHHAMMER_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(loading, "_CLOCK_TICK", 0)
    return tmp_path / "cache"


def test_a_second_use_opens_no_file_and_shares_nothing(army, monkeypatch):
    path = army(i.wardens())
    first = load_units(path)
    monkeypatch.setattr(loading, "Source", None)
    assert load_units(path) == first
    load_units(path)[0]["attacker"]["weapons"].clear()
    assert load_units(path) == first
    assert gc.isenabled()


def test_a_change_is_noticed_even_with_the_same_size_and_time(army):
    path = army(i.marshal())
    before = path.stat()
    assert load_units(path)[0]["points"] == 70
    while path.stat().st_ctime_ns == before.st_ctime_ns:
        path.write_bytes(path.read_bytes().replace(b'"70"', b'"75"'))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert load_units(path)[0]["points"] == 75


@pytest.mark.filterwarnings("ignore::mathhammer.ArmyWarning")
def test_a_linked_file_that_arrives_is_noticed(army, save):
    path = army(i.marshal(), i.node("catalogueLinks", targetId="more", importRootEntries=True))
    assert len(load_units(path)) == 1
    save("more.cat", i.catalogue(i.wardens(), id="more"))
    assert len(load_units(path)) == 2


def test_a_damaged_or_unwritable_cache_is_done_without(army, cache, monkeypatch):
    path = army(i.marshal())
    first = load_units(path)
    [kept] = (cache / "units").iterdir()
    kept.write_bytes(kept.read_bytes().replace(b'"points": 70', b'"points": 10'))
    assert load_units(path) == first
    monkeypatch.setenv("MATHHAMMER_CACHE", str(path))
    assert load_units(path) == first


def archive(*entries, **more):
    files = {"top/system.gst": i.as_xml(i.game_system()), "top/package.json": "{}"}
    return i.zipped(files | {"top/army.cat": i.as_xml(i.catalogue(*entries))} | more)


@pytest.fixture
def server(monkeypatch):
    """Serves `answers`, in place of the usual address. One may promise more than it sends."""
    answers = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body, headers = answers.get(self.path, (404, b"", {}))
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as local:
        address = f"http://127.0.0.1:{local.server_port}"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(
            download, "usual_address", lambda reader: f"{address}/{reader.repository}"
        )
        thread = threading.Thread(target=local.serve_forever, args=(0.01,))
        thread.start()
        answers["/BSData/wh40k-10e"] = (302, b"", {"Location": "/data.zip"})
        yield answers
        local.shutdown()
        thread.join()


def test_after_a_download_names_need_no_path(server, command):
    scenario = {"game": "wh40k-10", "attacker": {"unit": "Sky Wardens"}, "target": "marine"}
    with pytest.raises(InputError, match="mathhammer data get wh40k-10"):
        solve(scenario)
    server["/data.zip"] = (200, archive(i.wardens()), {})
    code, out, err = command("data", "get", "wh40k-10")
    assert (code, out.startswith("Saved 2 files"), "100%" in err) == (0, True, True)
    assert solve(scenario).hits.mean() * 3 == 4 * 2 * 2
    server["/data.zip"] = (200, archive(i.marshal()), {})
    command("data", "get", "wh40k-10")
    assert [unit["name"] for unit in load_units("wh40k-10")] == ["Sky Marshal"]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((404, b"", {}), "HTTP Error 404"),
        ((200, archive()[:200], {"Content-Length": 9000}), "ended after 200 of 9,000 bytes"),
        ((200, b"<html>Sign in</html>", {}), "not a zip archive"),
        ((200, archive(**{"../out.cat": "x"}), {}), "leaves the archive"),
        ((200, i.zipped({"top/x.gst": i.as_xml(i.game_system(i.HERESY))}), {}), "no game system"),
        ((200, b"", {"Content-Length": limits.ARCHIVE_BYTES + 1}), "larger than the limit"),
    ],
)
def test_a_failed_download_leaves_the_earlier_data(server, command, answer, message):
    server["/data.zip"] = (200, archive(i.marshal()), {})
    command("data", "get", "wh40k-10")
    server["/data.zip"] = answer
    code, _, err = command("data", "get", "wh40k-10")
    assert (code in (2, 3), message in err) == (True, True)
    folder = store.data_folder("wh40k-10")
    assert list(folder.parent.iterdir()) == [folder]
    assert [unit["name"] for unit in load_units(folder)] == ["Sky Marshal"]


def test_only_a_web_address_is_taken(command, army):
    code, _, err = command("data", "get", "wh40k-10", "--url", army().as_uri())
    assert (code, "should start with https://" in err) == (2, True)
