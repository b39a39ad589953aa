//! A user's own notes, lists and games, and the history that can take them back.

use std::path::PathBuf;

use pyo3::prelude::*;
use qiku::json::NoteJson;
use qiku::record::{GameId, NoteEdit, Record};
use qiku::rules::Rules;
use qiku::{ChangeId, Database, ItemPlace, Order, ReadSummary, TagEdit, only_game, read_glyph};
use serde_json::{Value, json};

use crate::errors::{bad_request, choice, raised};
use crate::games::filters;
use crate::job::{Job, Worker, outcome};
use crate::notation::resolve;

/// A note's place: the record, how many plies of its main line, and the moves that follow those.
type NotePlace = (u32, usize, String);

/// Starts the jobs on one database.
#[pyclass(frozen)]
pub struct OwnWork(PathBuf);

impl OwnWork {
    fn start(
        &self,
        work: impl FnOnce(&Database, &Worker) -> qiku::Result<Value> + Send + 'static,
    ) -> PyResult<Job> {
        let path = self.0.clone();
        Job::start(move |worker| {
            let answer = work(&Database::open_observed(&path, worker)?, worker)?;
            Ok(outcome(answer, &ReadSummary::default()))
        })
    }
}

#[pymethods]
impl OwnWork {
    #[new]
    fn new(database: PathBuf) -> OwnWork {
        OwnWork(database)
    }

    fn notes(&self, id: u32) -> PyResult<Job> {
        self.start(move |database, _| {
            let (game, notes) =
                (database.entry(GameId(id))?.record.game(), database.notes(GameId(id))?);
            Ok(notes.iter().map(|placed| json!(NoteJson::new(placed, game))).collect())
        })
    }

    fn annotate(
        &self,
        place: NotePlace,
        comment: Option<String>,
        glyph: Option<&str>,
    ) -> PyResult<Job> {
        let ((id, ply, variation), glyph) =
            (place, glyph.map(read_glyph).transpose().map_err(raised)?);
        self.start(move |database, worker| {
            let moves = database.moves_to(GameId(id), ply, &variation)?;
            Ok(json!(database.annotate(
                GameId(id),
                &[NoteEdit { moves, comment, glyph }],
                worker
            )?))
        })
    }

    fn delete_notes(&self, place: NotePlace) -> PyResult<Job> {
        let (id, ply, variation) = place;
        self.start(move |database, worker| {
            let moves = database.moves_to(GameId(id), ply, &variation)?;
            Ok(json!(database.delete_notes(GameId(id), &moves, worker)?))
        })
    }

    fn merge_notes(&self, id: u32, file: PathBuf) -> PyResult<Job> {
        self.start(move |database, worker| {
            Ok(json!(database.merge_notes(GameId(id), &only_game(&file)?, worker)?))
        })
    }

    /// The game is that of the file if there is one, and else that of the moves.
    fn add_game(
        &self,
        file: Option<PathBuf>,
        moves: &str,
        fen: Option<&str>,
        game: Option<&str>,
        tags: Vec<(String, String)>,
    ) -> PyResult<Job> {
        let tags = tags.iter().map(|(name, value)| TagEdit::new(name, value));
        let tags = tags.collect::<Result<Vec<_>, _>>().map_err(raised)?;
        let (start, moves) = resolve(moves, fen, game)?;
        let typed = Record::of_line(start.setup(), moves).map_err(bad_request)?;
        let path = self.0.clone();
        Job::start(move |worker| {
            let record = file.map_or(Ok(typed), |file| only_game(&file))?;
            let id = Database::create(path)?.add_game(&record, &tags, worker)?;
            Ok(outcome(json!(id), &ReadSummary::default()))
        })
    }

    fn lists(&self) -> PyResult<Job> {
        self.start(|database, _| Ok(json!(database.lists()?)))
    }

    fn add_to_list(
        &self,
        name: String,
        named: Vec<(String, String)>,
        sort: &str,
        limit: Option<usize>,
        ply: Option<usize>,
        before: u32,
    ) -> PyResult<Job> {
        let (filters, order) =
            (filters(named)?, Order { by: choice("sort", sort)?, reverse: false });
        let place = ply.map_or(ItemPlace::BeforeMatch(before), ItemPlace::AfterPly);
        self.start(move |database, worker| {
            let items = database.matching_items(&filters, order, limit, place)?;
            Ok(json!(database.add_to_list(&name, &items, worker)?))
        })
    }

    fn remove_from_list(&self, name: String, places: Vec<usize>) -> PyResult<Job> {
        self.start(move |database, worker| {
            Ok(json!(database.remove_from_list(&name, &places, worker)?))
        })
    }

    fn move_in_list(&self, name: String, place: usize, to: usize) -> PyResult<Job> {
        self.start(move |database, worker| {
            Ok(json!(database.move_in_list(&name, place, to, worker)?))
        })
    }

    fn rename_list(&self, name: String, to: String) -> PyResult<Job> {
        self.start(move |database, worker| Ok(json!(database.rename_list(&name, &to, worker)?)))
    }

    fn delete_list(&self, name: String) -> PyResult<Job> {
        self.start(move |database, worker| Ok(json!(database.delete_list(&name, worker)?)))
    }

    fn history(&self) -> PyResult<Job> {
        self.start(|database, _| Ok(json!(database.history()?)))
    }

    fn undo(&self, id: Option<i64>) -> PyResult<Job> {
        self.start(move |database, worker| {
            Ok(json!(match id {
                Some(id) => database.undo(ChangeId(id), worker)?,
                None => database.undo_latest(worker)?,
            }))
        })
    }
}
