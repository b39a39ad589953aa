"""Notes, lists and new games, and undoing them."""

import datetime
from pathlib import Path

import pytest

import qiku

ITALIAN = "e4 e5 Nf3 Nc6 Bc4"


@pytest.fixture
def database(tmp_path: Path) -> qiku.Database:
    database = qiku.open(tmp_path / "own.db")
    tags = {"White": "Pupil", "Date": datetime.date(2024, 5, 1), "Result": "1-0"}
    assert database.add_game(ITALIAN, tags=tags) == 1
    return database


def test_a_new_game_is_an_ordinary_file(database: qiku.Database, tmp_path: Path) -> None:
    (stored,) = database.search(player="Pupil")
    (read,) = qiku.read(tmp_path / "own.db-files")
    assert stored.moves == read.moves == ["e2e4", "e7e5", "g1f3", "b8c6", "f1c4"]
    assert read.tags["Date"] == "2024.05.01"

    with pytest.raises(qiku.FilterError, match="both xiangqi and chess"):
        database.add_game("b2b4")
    assert database.add_game(["b2b4"], game="chess") == 2
    assert database.search(game="chess").count() == 2


def test_notes_are_searched_merged_and_undone(database: qiku.Database, tmp_path: Path) -> None:
    assert database.annotate(1, 4, variation="Bb5", comment="Spanish", glyph="!?") == 1
    assert database.search(comment="spanish", variations=True).count() == 1

    annotated = tmp_path / "annotated.pgn"
    annotated.write_text("1. e4 e5 2. Nf3 {Develops} Nc6 3. Bc4 (3. Bb5 {Spanish}) *")
    assert database.merge_notes(1, annotated) == 1
    said = {note["comment"]: (note["moves"][-1], note["glyph"]) for note in database.notes(1)}
    assert said == {"Spanish": ("f1b5", 5), "Develops": ("g1f3", None)}

    assert database.delete_notes(1, 3) == 1
    assert database.search(comment="Develops").count() == 0
    latest = database.history()[0]["id"]
    assert database.undo()["id"] == latest
    assert database.search(comment="Develops").count() == 1
    with pytest.raises(qiku.UsageError, match="5 plies"):
        database.annotate(1, 6, comment="Past the end")


def test_a_list_keeps_its_order(database: qiku.Database) -> None:
    database.add_game("d4 d5 c4")
    assert database.add_to_list("Lesson", moves="e4 e5 Nf3", before=1) == 1
    assert database.add_to_list("lesson", id=2) == 1
    database.move_in_list("Lesson", 1, 0)
    database.rename_list("Lesson", "Week 1")
    assert [game.id for game in database.search(list="Week 1")] == [2, 1]
    assert database.lists()[0]["items"][1]["position"]["moves"] == "e2e4 e7e5"

    database.remove_from_list("Week 1", 0)
    assert [game.id for game in database.search(list="Week 1")] == [1]
    database.delete_list("Week 1")
    with pytest.raises(qiku.NotFoundError):
        database.search(list="Week 1")
