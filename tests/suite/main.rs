//! The tests of the library and of the command line, in one binary so that it links once.

mod archives;
mod cases;
mod command_line;
mod copies;
mod encodings;
mod export;
mod generate;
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
mod upkeep;
