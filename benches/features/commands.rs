//! The commands that do more than search and export.

use std::cell::Cell;

use qiku::book::{BookFormat, BookOptions};
use qiku::record::{GameId, NameQuery};
use qiku::rules::Game;
use qiku::{
    Database, ExploreOptions, Filters, Grouping, Language, Order, Provenance, Sort, TagEdit,
};

use crate::{Bench, filters, qiku};

pub fn time(bench: &mut Bench, game: Game) {
    time_lists(bench, game);
    time_books(bench, game);
    bench.on_database("upkeep", game, "check", |database| drop(database.check().unwrap()));
    time_edit(bench, game);
}

fn time_lists(bench: &mut Bench, game: Game) {
    let (all, cedar) = (Filters::default(), filters("|--player|Cedar"));
    let mut time =
        |arguments, call: &dyn Fn(&Database)| bench.on_database("list", game, arguments, call);
    time("search|--unique|--sort|date|--limit|20", &|database| {
        let order = Order { by: Sort::Date, reverse: false };
        database.search(&filters("|--unique"), order).unwrap().page(0..20).unwrap();
    });
    time("explore|--depth|6", &|database| {
        database.explore_tree(&all, &ExploreOptions { depth: 6, ..Default::default() }).unwrap();
    });
    time("openings", &|database| drop(database.openings(&all, Grouping::Family).unwrap()));
    time("report|--player|Cedar", &|database| drop(database.report(&cedar).unwrap()));
    time("novelty|--id|100", &|database| {
        database.novelty(&database.entry(GameId(100)).unwrap(), Provenance::Stored, &all).unwrap();
    });
    time("show|100", &|database| drop(database.entry(GameId(100)).unwrap()));
    time("players", &|database| {
        drop(database.people().unwrap().list(None).iter().collect::<Vec<_>>())
    });
    time("players|Cedar", &|database| {
        database.people_named(&NameQuery::new("Cedar").unwrap()).unwrap();
    });
    time("players|--suggest", &|database| drop(database.suggest_joins().unwrap()));
    time("copies|--limit|20", &|database| {
        _ = database.copies(&all, qiku::CopiesWanted::All, 0..20, |_| Ok(())).unwrap()
    });
    time("problems", &|database| database.problems(|_| Ok(())).unwrap());
    time("stats", &|database| drop(database.stats().unwrap()));
}

fn time_books(bench: &mut Bench, game: Game) {
    let for_programs = if game == Game::Chess { BookFormat::Polyglot } else { BookFormat::Obk };
    for format in [for_programs, BookFormat::Epd, BookFormat::Pgn] {
        let path = bench.inputs.folder.join("book").with_extension(format.extension());
        let language = Language::English;
        let options = BookOptions { format, game, depth: 12, min_games: 1, side: None, language };
        let arguments = format!("book|--depth|12|--force|-o|{}", path.display());
        bench.on_database("book", game, &arguments, |database| {
            database.book(&Filters::default(), options, &path, qiku::IfExists::Replace).unwrap();
        });
    }
}

/// Each run sets another text, as the same again would change nothing.
fn time_edit(bench: &mut Bench, game: Game) {
    let name = format!("{game}: edit one record");
    if !bench.wants("upkeep", &name) {
        return;
    }
    let (database, runs) = (bench.inputs.database(game), Cell::new(0));
    let next_text = || format!("Hall {}", runs.replace(runs.get() + 1));
    let by_command =
        || qiku(database.path(), &format!("edit|--id|100|--yes|--set|Site={}", next_text()));
    let by_library = || {
        let selection = database.select(&filters("|--id|100")).unwrap();
        database.edit(&selection, &[TagEdit::new("Site", &next_text()).unwrap()], &()).unwrap();
    };
    let seconds = [bench.time(|| (), by_command), bench.time(|| (), by_library)];
    bench.note("upkeep", name, seconds, &database, 0);
}
