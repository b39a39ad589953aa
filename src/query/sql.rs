//! Read-only SQL, with table functions that join positions to tags.

use std::sync::Arc;

use super::plan::Plan;
use super::select::select;
use crate::error::{Error, Result};
use crate::filters::{Field, Filters};
use crate::record::GameId;
use crate::rules::{Game, Move, Replay, Rules};
use crate::store::{Database, TableFunction, Value};

fn move_value(played: Option<Move>, game: Game) -> Value {
    played.map_or(Value::Null, |played| Value::Text(played.coordinates(game)))
}

/// `positions(id)`: each position of a game's main line, with the move played from it.
fn positions(database: &Database, id: &Value) -> Result<Vec<Vec<Value>>> {
    let &Value::Integer(id @ 0..=0xFFFF_FFFF) = id else { return Ok(Vec::new()) };
    let record = match database.entry(GameId(id as u32)) {
        Err(Error::NoSuchGame(_)) => return Ok(Vec::new()),
        entry => entry?.record,
    };
    let mut position = record.start.position().ok();
    let moves = record.tree.main_line().iter().copied().map(Some).chain([None]);
    let row = |(ply, played): (i64, Option<Move>)| {
        let fen = position
            .as_ref()
            .map_or_else(|| record.start.to_string(), |position| position.setup().to_string());
        if let (Some(position), Some(played)) = (&mut position, played) {
            position.play(played);
        }
        vec![Value::Integer(ply), Value::Text(fen), move_value(played, record.game())]
    };
    Ok((0..).zip(moves).map(row).collect())
}

/// `games_at(fen)`: each game that reaches a position, with the ply and the move played next.
fn games_at(database: &Database, fen: &Value) -> Result<Vec<Vec<Value>>> {
    let Value::Text(fen) = fen else { return Ok(Vec::new()) };
    let snapshot = database.snapshot()?;
    let plan = Plan::new(&Filters::default().with(Field::Fen, fen)?, &snapshot)?;
    let mut found = Vec::new();
    for selection in select(&snapshot, &plan)? {
        let segment = selection.segment();
        let ids = segment.ids()?;
        found.extend(selection.matches().map(|(rank, point)| (ids(rank), point.ply, point.next)));
    }
    found.sort_unstable();
    Ok(found
        .into_iter()
        .map(|(id, ply, next)| {
            vec![
                Value::Integer(id.0.into()),
                Value::Integer(ply.into()),
                move_value(next, plan.games[0]),
            ]
        })
        .collect())
}

impl Database {
    /// Runs one statement that only reads, calling `each` with the columns' names and each row.
    /// Returns the names. `docs/database.md` lists the views and the table functions.
    pub fn sql(
        &self,
        sql: &str,
        each: impl FnMut(&[String], Vec<Value>) -> Result<()>,
    ) -> Result<Vec<String>> {
        let function = |name, columns, rows: fn(&Database, &Value) -> _| {
            let database = self.clone();
            TableFunction {
                name,
                columns,
                rows: Arc::new(move |argument| rows(&database, argument)),
            }
        };
        let functions = vec![
            function(c"positions", &["ply", "fen", "move"], positions),
            function(c"games_at", &["id", "ply", "move"], games_at),
        ];
        self.run_sql(sql, functions, each)
    }
}
