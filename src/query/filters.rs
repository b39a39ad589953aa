//! The filters, as users type them. The comments here are also the command line's help.

use clap::Args;

use crate::rules::Game;

/// Which games are wanted. All that are given must hold, and the FEN, moves, pattern and
/// material must hold at the same ply. Moves may be in any notation that qiku reads.
#[derive(Clone, Debug, Default, PartialEq, Eq, Args)]
#[command(about = None, long_about = None)]
pub struct Filters {
    /// This position, by any move order
    #[arg(long, help_heading = "Position")]
    pub fen: Option<String>,
    /// The position these moves reach, from --fen or the usual start
    #[arg(long, help_heading = "Position")]
    pub moves: Option<String>,
    /// Games that begin with exactly these moves
    #[arg(long, value_name = "MOVES", help_heading = "Position")]
    pub line: Option<String>,
    /// These moves one after another, anywhere in a game
    #[arg(long, value_name = "MOVES", help_heading = "Position")]
    pub sequence: Option<String>,
    /// These pieces on these squares, as in "Ce2 nc7"
    #[arg(long, help_heading = "Position")]
    pub pattern: Option<String>,
    /// Exactly these pieces, as in "KRP v KAABB"; P* is any number
    #[arg(long, help_heading = "Position")]
    pub material: Option<String>,
    /// Xiangqi: the left-right mirror image as well
    #[arg(long, help_heading = "Position")]
    pub mirror: bool,
    /// With the sides swapped as well
    #[arg(long, alias = "either-color", help_heading = "Position")]
    pub either_colour: bool,
    /// Look inside variations as well
    #[arg(long, help_heading = "Position")]
    pub variations: bool,

    /// Either player, in any script or in pinyin
    #[arg(long, value_name = "NAME", help_heading = "Players")]
    pub player: Option<String>,
    /// The other player
    #[arg(long, value_name = "NAME", help_heading = "Players")]
    pub opponent: Option<String>,
    /// The player of Red or White
    #[arg(long, visible_alias = "white", value_name = "NAME", help_heading = "Players")]
    pub red: Option<String>,
    /// The player of Black
    #[arg(long, value_name = "NAME", help_heading = "Players")]
    pub black: Option<String>,
    /// Both players are rated at least this
    #[arg(long, value_name = "N", help_heading = "Players")]
    pub min_elo: Option<u32>,

    /// Xiangqi or chess
    #[arg(long, ignore_case = true, hide_possible_values = true, help_heading = "Game")]
    pub game: Option<Game>,
    /// Part of the event's name
    #[arg(long, value_name = "TEXT", help_heading = "Game")]
    pub event: Option<String>,
    /// Part of the place's name
    #[arg(long, value_name = "TEXT", help_heading = "Game")]
    pub site: Option<String>,
    /// Played on or after 1999, 1999-05 or 1999-05-22
    #[arg(long, value_name = "DATE", help_heading = "Game")]
    pub from: Option<String>,
    /// Played on or before
    #[arg(long, value_name = "DATE", help_heading = "Game")]
    pub to: Option<String>,
    /// 1-0, 0-1, 1/2-1/2 or *
    #[arg(long, help_heading = "Game")]
    pub result: Option<String>,
    /// An ECO or ECCO code, prefix or range, as in B20-B99
    #[arg(long, value_name = "CODE", help_heading = "Game")]
    pub opening: Option<String>,
    /// At least this many plies in the main line
    #[arg(long, value_name = "N", help_heading = "Game")]
    pub min_plies: Option<u32>,
    /// At most this many
    #[arg(long, value_name = "N", help_heading = "Game")]
    pub max_plies: Option<u32>,

    /// These records, as in 7 or 7,12
    #[arg(long, value_delimiter = ',', help_heading = "Record")]
    pub id: Vec<u32>,
    /// The file or folder it was read from, or part of its name
    #[arg(long, value_name = "TEXT", help_heading = "Record")]
    pub source: Option<String>,
    /// Part of any tag's value
    #[arg(long, value_name = "NAME=TEXT", help_heading = "Record")]
    pub tag: Vec<String>,
    /// Part of a comment
    #[arg(long, value_name = "TEXT", help_heading = "Record")]
    pub comment: Option<String>,
    /// Leave out damaged games
    #[arg(long, help_heading = "Record")]
    pub intact: bool,
    /// One record of each game, leaving out its copies
    #[arg(long, help_heading = "Record")]
    pub unique: bool,
}

impl Filters {
    /// Whether these say anything of a position or of moves, so that a match has a ply.
    pub fn has_moves(&self) -> bool {
        [&self.fen, &self.moves, &self.line, &self.sequence, &self.pattern, &self.material]
            .iter()
            .any(|f| f.is_some())
    }

    /// Whether these name no particular games. Switches and blank texts only adjust other filters.
    pub fn is_empty(&self) -> bool {
        let texts = [
            &self.fen,
            &self.moves,
            &self.line,
            &self.sequence,
            &self.pattern,
            &self.material,
            &self.player,
            &self.opponent,
            &self.red,
            &self.black,
            &self.event,
            &self.site,
            &self.from,
            &self.to,
            &self.result,
            &self.opening,
            &self.source,
            &self.comment,
        ];
        texts.into_iter().flatten().all(|text| text.trim().is_empty())
            && [self.min_elo, self.min_plies, self.max_plies] == [None; 3]
            && self.game.is_none()
            && self.id.is_empty()
            && self.tag.is_empty()
    }
}
