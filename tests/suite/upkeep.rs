//! The database follows its folder, and deletes only when told to.

use std::fs;
use std::ops::ControlFlow;

use qiku::{Error, Field, Filters, IndexOptions, Observer, Progress};

use crate::support::{Shelf, filters, game, moves};

fn numbered(rounds: std::ops::Range<u32>) -> String {
    rounds.map(|round| format!("[Round \"{round}\"]\n\n1. h2e2 h9g7 2. h0g2 *\n\n")).collect()
}

/// Each record's id, place and round.
fn census(shelf: &Shelf) -> Vec<(u32, u32, u32)> {
    let round =
        |entry: &qiku::record::Entry| entry.record.tags.get("Round").unwrap().parse().unwrap();
    shelf.entries().iter().map(|entry| (entry.id.0, entry.index, round(entry))).collect()
}

#[test]
fn a_file_that_grew_adds_only_its_new_games() {
    let shelf = Shelf::of(numbered(0..20_000));
    shelf.put("a", numbered(0..20_010));
    let summary = shelf.index();
    assert_eq!((summary.read.games, summary.missing), (10, 0));
    assert_eq!(
        census(&shelf),
        (0..20_010).map(|round| (round + 1, round, round)).collect::<Vec<_>>()
    );
    assert_eq!((shelf.index().unchanged, shelf.count(&moves("h2e2"))), (1, 20_010));
}

#[test]
fn records_keep_their_ids_when_a_file_is_edited_and_no_id_is_used_again() {
    let shelf = Shelf::of(numbered(1..4));
    shelf.put("a", numbered(10..11) + &numbered(1..3));
    assert_eq!((shelf.index().missing, census(&shelf).len()), (1, 4));
    assert_eq!(shelf.prune().removed, 1);
    assert_eq!(census(&shelf), [(1, 1, 1), (2, 2, 2), (4, 0, 10)]);
    shelf.remove([4]);
    shelf.put("b", numbered(5..6));
    shelf.index();
    assert_eq!(census(&shelf).last(), Some(&(5, 0, 5)));
    shelf.assert_sound();
}

#[test]
fn a_cut_off_download_costs_nothing() {
    let whole = numbered(0..100);
    let shelf = Shelf::of(&whole);
    shelf.put("a", &whole[..numbered(0..40).len()]);
    assert_eq!((shelf.index().missing, shelf.count(&Filters::default())), (60, 100));
    shelf.put("a", &whole);
    let summary = shelf.prune();
    assert_eq!(
        (summary.read.games, summary.removed, shelf.count(&Filters::default())),
        (0, 0, 100)
    );
}

#[test]
fn a_moved_file_doubles_nothing_but_a_copied_one_is_stored() {
    let shelf = Shelf::of(numbered(0..2));
    fs::rename(shelf.path("games/a"), shelf.path("games/b")).unwrap();
    let summary = shelf.prune();
    assert_eq!((summary.moved, summary.read.games, summary.removed), (1, 0, 0));
    assert!(shelf.entries()[0].source.ends_with('b'));
    shelf.put("c", numbered(0..2));
    assert_eq!(shelf.index().read.games, 2);
}

#[test]
fn pruning_stays_under_the_paths_given_and_refuses_one_that_is_gone() {
    let shelf = Shelf::of(numbered(0..2));
    fs::rename(shelf.path("games"), shelf.path("unplugged")).unwrap();
    shelf.assert_says(&["index", "games", "--prune"], 1, "nothing was pruned");
    fs::create_dir(shelf.path("game")).unwrap();
    shelf.stdout(&["index", "game", "--prune"]);
    assert_eq!(shelf.count(&Filters::default()), 2);
}

#[test]
fn deleting_gives_space_back() {
    let shelf = Shelf::of(numbered(0..30_000));
    shelf.put("b", numbered(0..1));
    shelf.index();
    let before = shelf.database().size();
    fs::remove_file(shelf.path("games/a")).unwrap();
    assert_eq!((shelf.index().gone, shelf.prune().removed), (1, 30_000));
    shelf.database().clear_history(&()).unwrap();
    assert!(shelf.database().size() < before / 5);
}

#[cfg(unix)]
#[test]
fn a_file_is_read_once_however_it_is_reached() {
    let shelf = Shelf::new();
    shelf.put("a", numbered(0..1));
    std::os::unix::fs::symlink(shelf.path("games/a"), shelf.path("games/link")).unwrap();
    std::os::unix::fs::symlink(shelf.path(""), shelf.path("games/loop")).unwrap();
    fs::hard_link(shelf.path("games/a"), shelf.path("games/hard")).unwrap();
    for earlier_name in ["games/1", "games/0"] {
        shelf.stdout(&["index", "games", "./games/../games/a", "."]);
        fs::hard_link(shelf.path("games/a"), shelf.path(earlier_name)).unwrap();
    }
    assert_eq!(shelf.count(&Filters::default()), 1);
}

pub struct StopAfter(pub u64);

impl Observer for StopAfter {
    fn observe(&self, progress: Progress) -> ControlFlow<()> {
        let is_done = matches!(progress, Progress::Read { games, .. } if games > self.0);
        if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

#[test]
fn a_stopped_run_keeps_whole_batches_and_the_next_finishes_from_what_is_unchanged() {
    for first_round in [0, 1] {
        let shelf = Shelf::new();
        shelf.put("a", numbered(0..70_000));
        let stopped = shelf.database().index(
            &[shelf.path("games")],
            &IndexOptions::default(),
            &StopAfter(50_000),
        );
        let kept = shelf.count(&moves("h2e2"));
        assert!(matches!(stopped, Err(Error::Interrupted)) && (30_000..50_000).contains(&kept));
        shelf.assert_sound();

        shelf.put("a", numbered(first_round..70_000));
        let summary = shelf.index();
        assert_eq!(
            (summary.read.games, summary.missing),
            (70_000 - kept as u64, first_round.into())
        );
        assert!(census(&shelf).iter().all(|&(id, _, round)| id == round + 1));
    }
}

#[test]
fn many_small_additions_leave_few_segments() {
    let shelf = Shelf::new();
    for round in 0..64 {
        shelf.put(round.to_string(), numbered(round..round + 1));
        shelf.index();
    }
    let segments = shelf.stdout(&["sql", "SELECT count(*) FROM segments"]);
    assert!(segments.lines().last().unwrap().parse::<u32>().unwrap() <= 6, "{segments}");
    shelf.assert_sound();
}

#[test]
fn pruning_spares_an_archive_that_is_cut_off() {
    let packed = crate::archives::gzip(numbered(0..300).as_bytes());
    let shelf = Shelf::of(&packed);
    shelf.put("a", &packed[..packed.len() / 3]);
    assert_eq!(shelf.prune().removed, 0);
}

#[test]
fn a_large_file_may_be_renamed_and_grow_but_another_archive_is_not_taken_for_a_moved_one() {
    let archive = |round| {
        crate::archives::zip(&[
            ("notes", b"the same"),
            ("x", numbered(round..round + 1).as_bytes()),
        ])
    };
    let shelf = Shelf::of(numbered(0..9_000));
    shelf.put("january", archive(1));
    shelf.index();
    ["a", "january"]
        .iter()
        .for_each(|name| fs::remove_file(shelf.path("games").join(name)).unwrap());
    shelf.put("b", numbered(0..9_001));
    shelf.put("february", archive(2));
    let summary = shelf.index();
    assert_eq!((summary.read.games, summary.gone, summary.missing), (2, 1, 0));
}

#[test]
fn removing_a_path_spares_its_namesakes() {
    let shelf = Shelf::of(numbered(0..1));
    shelf.put("a.old", numbered(1..2));
    shelf.index();
    let gone = shelf.entries()[0].source.clone();
    fs::remove_file(&gone).unwrap();
    shelf.assert_says(&["remove", "--source", &gone, "--yes"], 0, "Removed 1 record");
}

#[test]
fn a_stopped_rereading_still_replaces_the_old_reading() {
    let shelf = Shelf::of(encoding_rs::WINDOWS_1251.encode("[Red \"Иван\"]\n1. h2e2 *").0);
    shelf.put("b", numbered(0..60_000));
    let options =
        IndexOptions { encoding: Some(encoding_rs::WINDOWS_1251), ..IndexOptions::default() };
    assert!(shelf.database().index(&[shelf.path("games")], &options, &StopAfter(50_000)).is_err());
    shelf.index_with(&options);
    assert_eq!(shelf.count(&Filters::default()), 60_001);
    assert_eq!(shelf.entries()[0].record.tags.get("Red"), Some("Иван"));
}

#[test]
fn a_correction_takes_the_old_id_and_the_old_version_waits_for_pruning() {
    let other = game("丙", "丁", "2001", "*", "c3c4");
    let corrections = [
        game("甲", "乙", "2001", "0-1", "h2e2 h9g7 h0g2 i9h9"),
        game("甲", "戊", "2001", "1-0", "h2e2 h9g7 h0g2 i9h9"),
        game("甲", "乙", "2001", "1-0", "h2e2 {注} h9g7 h0g2 i9h9"),
        game("甲", "乙", "2001", "1-0", "h2e2 h9g7 h0g2 g6g5 i0h0"),
    ];
    for corrected in corrections {
        let shelf = Shelf::of(game("甲", "乙", "2001", "1-0", "h2e2 h9g7 h0g2 i9h9") + &other);
        shelf.put("a", corrected.clone() + &other);
        assert_eq!(shelf.index().corrected, 1, "{corrected}");
        assert_eq!(shelf.entries()[0].record, crate::support::records(&corrected)[0]);
        assert_eq!(shelf.ids(&Filters::default()), [1, 2]);
        let old = filters(&[(Field::Superseded, ""), (Field::Result, "1-0")]);
        assert_eq!((shelf.count(&old), shelf.prune().removed, shelf.count(&old)), (1, 1, 0));
        shelf.assert_sound();
    }
}

#[test]
fn pruning_spares_what_it_cannot_prove_gone_and_says_how_to_delete_it() {
    let members = [numbered(0..30), numbered(30..60)];
    let mut tar = tar::Builder::new(Vec::new());
    for (name, text) in ["1.pgn", "2.pgn"].iter().zip(&members) {
        let mut header = tar::Header::new_ustar();
        header.set_size(text.len() as u64);
        tar.append_data(&mut header, name, text.as_bytes()).unwrap();
    }
    let tar = tar.into_inner().unwrap();
    let first_member = 512 + members[0].len().next_multiple_of(512);
    let headless = [&[0; 512], &tar[512..]].concat();
    for broken in [&tar[..first_member], &[], &headless, b"some notes"] {
        let shelf = Shelf::of(&tar);
        shelf.put("a", broken);
        shelf.assert_says(&["index", "games", "--prune"], 0, "qiku remove --missing --source");
        assert_eq!(shelf.count(&Filters::default()), 60);
    }
    let shelf = Shelf::of(&tar);
    fs::remove_file(shelf.path("games/a")).unwrap();
    shelf.assert_says(&["index", "games", "--prune"], 0, "may be unplugged");
    assert_eq!(shelf.count(&Filters::default()), 60);
}

#[test]
fn a_moved_file_that_has_grown_keeps_its_encoding() {
    let russian = |games: &str| {
        encoding_rs::WINDOWS_1251.encode(&games.replace("[R", "[Red \"Иван\"]\n[R")).0.into_owned()
    };
    let shelf = Shelf::new();
    shelf.put("a", russian(&numbered(0..3)));
    shelf.index_with(&IndexOptions {
        encoding: Some(encoding_rs::WINDOWS_1251),
        ..IndexOptions::default()
    });
    fs::remove_file(shelf.path("games/a")).unwrap();
    shelf.put("b", russian(&numbered(0..4)));
    assert_eq!(
        (shelf.index().moved, shelf.ids(&filters(&[(Field::Red, "Иван")]))),
        (1, vec![1, 2, 3, 4])
    );
}

#[test]
fn a_removed_game_comes_back_only_with_more_moves_or_when_it_is_restored() {
    let shelf = Shelf::of(numbered(0..3));
    shelf.remove([1, 2]);
    shelf.put("a", numbered(0..4).replacen('*', "1-0", 1));
    shelf.put("b", numbered(0..2));
    shelf.assert_says(&["index", "games", "--reread"], 0, "4 games that you removed; --restore");
    assert_eq!(shelf.count(&Filters::default()), 2);
    shelf.put("a", numbered(0..4).replacen('*', "i9h9 *", 1));
    assert_eq!(shelf.index().read.games, 1);
    shelf.stdout(&["index", "games/b", "--restore"]);
    assert_eq!(shelf.count(&Filters::default()), 5);
}

#[test]
fn removing_a_source_keeps_nothing_out_elsewhere() {
    let shelf = Shelf::of(numbered(0..3));
    shelf.stdout(&["remove", "--source", "games/a", "--yes"]);
    shelf.put("a", numbered(0..4));
    assert_eq!(shelf.index().read.games, 1);
    fs::remove_file(shelf.path("games/a")).unwrap();
    shelf.put("b", numbered(0..5));
    assert_eq!((shelf.index().read.games, shelf.count(&Filters::default())), (4, 5));
}

#[test]
fn records_keep_their_ids_when_files_are_split_joined_and_swapped() {
    let shelf = Shelf::of(numbered(0..6));
    let ids = || Vec::from_iter(census(&shelf).into_iter().map(|(id, _, round)| (id, round)));
    let before = ids();
    for [a, b] in [[0..2, 2..6], [2..6, 0..2], [0..6, 0..0]] {
        shelf.put("a", numbered(a));
        shelf.put("b", numbered(b));
        let summary = shelf.index();
        assert_eq!((summary.read.games, summary.missing, ids()), (0, 0, before.clone()));
        shelf.assert_sound();
    }
}

#[test]
fn another_game_of_the_same_players_is_no_correction() {
    let online = |link: &str, moves| {
        format!("[Site \"https://lichess.org/{link}\"]\n")
            + &game("otter", "heron", "2024.03.02", "1-0", moves)
    };
    let others =
        [online("bbbbbbbb", "h2e2 h9g7"), game("otter", "heron", "2024.03.09", "1-0", "h2e2 b9c7")];
    for other in others {
        let shelf = Shelf::of(online("aaaaaaaa", "h2e2 h9g7"));
        shelf.put("a", other);
        let summary = shelf.index();
        assert_eq!((summary.read.games, summary.corrected, summary.missing), (1, 0, 1));
    }
}

#[test]
fn an_annotated_copy_is_not_replaced_by_a_bare_one_in_another_file() {
    let shelf = Shelf::of(game("甲", "乙", "2001", "1-0", "h2e2 {注} h9g7"));
    fs::remove_file(shelf.path("games/a")).unwrap();
    shelf.put("b", game("甲", "乙", "2001", "1-0", "h2e2 h9g7"));
    shelf.index();
    assert_eq!(shelf.ids(&filters(&[(Field::Comment, "注")])), [1]);
}

#[test]
fn a_failed_first_run_leaves_no_database() {
    let shelf = Shelf::new();
    shelf.assert_says(&["index", "nowhere"], 1, "could not be read");
    assert_eq!(fs::read_dir(shelf.path("")).unwrap().count(), 1);
}

#[test]
fn games_removed_for_being_missing_return_with_their_file() {
    let shelf = Shelf::of(numbered(0..9));
    shelf.put("a", "");
    shelf.prune();
    shelf.assert_says(
        &["remove", "--missing", "--source", "games/a", "--yes"],
        0,
        "Removed 9 records",
    );
    shelf.put("a", numbered(0..9));
    assert_eq!(shelf.index().read.games, 9);
}

#[test]
fn a_file_may_move_and_have_a_game_corrected_at_once_but_not_lose_one() {
    let games = |first: &str, lines: &[&str]| -> String {
        let pairings = [first, "丙", "丁"].into_iter().zip(lines);
        pairings.map(|(red, line)| game(red, "乙", "2001", "*", line)).collect()
    };
    for (lines, stored) in [(["h2e2", "c3c4", "g3g4"], 3), (["b2e2", "c3c4", "g3g4"], 4)] {
        let shelf = Shelf::of(games("甲", &["h2e2", "c3c4", "g3g4"]));
        fs::remove_file(shelf.path("games/a")).unwrap();
        fs::create_dir(shelf.path("games/new")).unwrap();
        shelf.put("new/a", games("戊", &lines));
        shelf.index();
        assert_eq!(shelf.count(&Filters::default()), stored);
    }
}
