//! The tests of the library and of the command line, in one binary so that it links once.

mod archives;
mod cases;
mod command_line;
mod copies;
mod edits;
mod encodings;
mod export;
mod facts;
mod generate;
mod histories;
mod limits;
mod manual;
mod native;
mod notation;
mod people;
mod round_trips;
mod rules;
mod safety;
mod search;
mod support;
mod training;
mod upkeep;
