from nolipan.tusks import Board, Record
from tests.web.school import School, first_message
from tests.workshop.samples import POND, TENS


def upload(visitor, text):
    response = visitor.http.post("/workshop", files={"file": ("mine.toml", text.encode("utf-16"))})
    assert response.status_code == 303, response.text
    return response.headers["location"].rpartition("-")[2]


def test_a_design_is_its_makers_alone_and_comes_back_as_it_went(visit):
    ann, bo = visit(), visit()
    for kind, text in ("boards", POND), ("tiles", TENS):
        path = f"/workshop/{kind}/{upload(ann, text)}"
        assert {bo.http.get(path + end).status_code for end in ("", "/file", "/kit")} == {404}
        assert bo.http.post(f"{path}/delete").status_code == 404
        assert path not in bo.http.get("/workshop").text
        assert ann.http.get(f"{path}/file").text == text


def test_a_refused_upload_comes_back_to_be_mended(visit):
    response = visit(language="ko").http.post("/workshop", data={"text": TENS.replace("36", "37") + "# <b>"})
    assert response.status_code == 400
    assert "24번째 줄" in response.text
    assert "numbers = [37]\n# &lt;b&gt;</textarea>" in response.text


def test_a_game_outlives_its_board_and_its_record_opens_elsewhere(visit):
    ann, bo = visit(), visit()
    key = upload(ann, POND)
    game = ann.open("/tusks/new", opponent="screen", board=key)
    ann.enter(game).do("move", ply=0, move="a3-a2")
    edited = {"name": "other", "grid": "square", "scoring": "most-herds", "start": "Y B"}
    assert ann.http.post("/workshop/boards", json={"key": key, "draft": edited}).json() == {"key": key}
    ann.open(f"/workshop/boards/{key}/delete")
    record = ann.http.get(f"{game}/record").text
    assert Record.parse(record).start.board == Board.parse(POND)
    view = bo.enter(bo.open("/tusks/open", text=record)).until()
    assert view["board"] == ann.enter(game).until()["board"]
    link = {"board": view["board"]["code"], "position": view["start"], "moves": "a3-a2"}
    assert bo.http.get("/tusks/line", params=link).json()["legalMoves"] == view["legalMoves"]
    assert "작은 pond" in bo.http.get(bo.open("/tusks/new", **link)).text + bo.http.get("/").text


def test_a_class_plays_with_its_teachers_designs(visit):
    teacher, stranger = visit(), visit()
    console_path = teacher.open("/teach")
    console = teacher.enter(console_path)
    for name in "AB":
        visit().enter(console_path.removesuffix("/console")).do("join", name=name)
    assert console.ask("start-race", tiles=upload(stranger, TENS))["code"] == "no-such-page"
    for way in "race", "tables":
        console.do(f"start-{way}", tiles=upload(teacher, TENS))
        console.until(lambda view: view["activity"] and view["activity"]["operations"] == "+*")
        console.do("end-activity")
        console.until(lambda view: not view["activity"])
    console.do("start-tournament", board=upload(teacher, POND))
    assert console.until(lambda view: view["activity"])["activity"]["board"]["name"] == "작은 pond"
    assert teacher.http.get(console_path).text.count(">tens</option>") == 1


def test_a_pupil_at_a_tournament_board_cannot_have_a_board_solved(visit):
    school = School(visit(), [visit(), visit()])
    school.console.do("start-tournament")
    assert first_message(school.pupils[0], "/workshop/assess/socket")["code"] == "in-live-game"
    assert (
        first_message(school.teacher, "/workshop/assess/socket")["code"] == "bad-message"
    )  # it has no draft
