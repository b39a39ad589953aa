//! The tests of the library and of the command line, in one binary so that it links once.

mod archives;
mod books;
mod cases;
mod catalogue;
mod command_line;
mod copies;
mod edits;
mod encodings;
mod export;
mod facts;
mod generate;
mod histories;
#[cfg(target_os = "linux")]
mod languages;
mod launch;
mod limits;
mod manual;
mod native;
mod notation;
mod novelty;
mod openings;
mod people;
mod reports;
mod round_trips;
mod rules;
mod safety;
mod search;
mod sheets;
mod support;
mod systems;
mod training;
mod undo;
mod upgrades;
mod upkeep;
