//! Short lines and the names that they earn.

use shakmaty::zobrist::Zobrist64;
use shakmaty::{CastlingMode, EnPassantMode, Position as _};

use super::{Code, Opening, PolyglotBoard};
use crate::notation::{Dialect, Written};
use crate::record::{Outcome, Parts, Record, Step};
use crate::rules::{Fen, Game, Move, Position, Replay, Rules, Setup, Symmetry};

/// The moves of a line from the usual start, in any notation. Move numbers are skipped.
pub(crate) fn line(game: Game, text: &str) -> Vec<Move> {
    let (mut position, mut moves) = (Position::usual(game), Vec::new());
    for word in text.split_whitespace().filter(|word| !word.ends_with('.')) {
        let (written, _) = Written::read(word).expect(word);
        let played = Dialect::usual(game).resolve(&position, &written, std::iter::empty());
        moves.push(played.expect(word));
        position.play(moves[moves.len() - 1]);
    }
    moves
}

fn name_of(game: Game, text: &str) -> String {
    Opening::of_moves(game, &line(game, text)).unwrap().to_string()
}

fn record(game: Game, tags: &[(&str, &str)], text: &str) -> Record {
    let parts = Parts {
        tags: tags.iter().copied().collect(),
        start: Setup::usual(game).clone(),
        tree: line(game, text).into_iter().map(Step::Move).collect(),
        result: Outcome::Unknown,
        damage: None,
    };
    Record::new(parts).unwrap()
}

#[test]
fn xiangqi_lines_earn_their_codes_in_either_orientation() {
    let screen = "炮二平五 马８进７ 马二进三 车９平８ 车一平二 马２进３";
    let c30 = format!("{screen} 兵七进一 卒７进１ 车二进六");
    let c45 = format!("{c30} 炮８平９ 车二平三 炮９退１ 马八进七 士４进５ 炮八平九");
    let c22 =
        format!("{screen} 车二进六 卒７进１ 马八进七 卒３进１ 车九进一 炮２进１ 车二退二 象３进５");
    let b55 = "炮二平五 马２进３ 马二进三 炮８平６ 车一平二 马８进７ 兵三进一 卒３进１ 马八进九 象７进５ \
               炮八平七 车１平２ 车九平八 炮２进４";
    let cases = [
        ("A00", "帅五进一".to_owned()),
        ("A00", "兵五进一 炮８平５".to_owned()),
        ("A03", "炮二平一".to_owned()),
        ("A04", "炮二进二".to_owned()),
        ("A05", "炮二进四".to_owned()),
        ("A21", "相三进五 炮２平４".to_owned()),
        ("A28", "相三进五 炮８平５ 马二进三 马８进７ 车一平二 车９平８ 马八进七".to_owned()),
        ("A27", "相三进五 炮８平５ 马二进三 马８进７ 仕四进五 车９平８ 马八进七".to_owned()),
        ("B00", "炮二平五 卒７进１ 马二进三 马８进７ 车一平二 马２进３".to_owned()),
        ("B55", b55.to_owned()),
        ("B56", format!("{b55} 兵七进一 卒３进１ 兵三进一")),
        ("C00", screen.to_owned()),
        ("C23", format!("{c22} 兵三进一")),
        ("C25", format!("{c22} 兵三进一 炮２进１ 兵七进一")),
        ("C30", c30.clone()),
        (
            "C30",
            "炮二平五 马８进７ 马二进三 卒７进１ 车一平二 车９平８ 车二进六 马２进３ 兵七进一"
                .to_owned(),
        ),
        ("C45", c45.clone()),
        ("C46", format!("{c45} 炮９平７ 车三平四 车１平２")),
        (
            "D31",
            "炮二平五 马８进７ 马二进三 车９平８ 车一平二 炮８进４ 兵三进一 炮２平５".to_owned(),
        ),
        ("E42", "兵三进一 卒３进１ 马二进三 马２进３".to_owned()),
        ("E42", "兵三进一 马２进３ 马二进三 卒３进１".to_owned()),
        ("A40", "马二进三 卒３进１ 兵三进一 马２进３".to_owned()),
    ];
    let mirror = Symmetry { mirrored: true, swapped: false };
    for (code, text) in cases {
        let moves = line(Game::Xiangqi, &text);
        let mirrored: Vec<_> = moves.iter().map(|&one| mirror.moved(Game::Xiangqi, one)).collect();
        let opening = Opening::of_moves(Game::Xiangqi, &moves).unwrap();
        assert_eq!(opening.code().to_string(), code, "{text}");
        assert_eq!(Opening::of_moves(Game::Xiangqi, &mirrored), Some(opening), "{text}");
    }
}

#[test]
fn an_unfinished_line_is_not_named_for_moves_still_to_come() {
    let same_direction = |rest| name_of(Game::Xiangqi, &format!("炮二平五 炮８平５ {rest}"));
    assert_eq!(same_direction(""), "D00 顺炮局");
    assert_eq!(same_direction("马二进三 马８进７ 车一平二"), "D10 顺炮直车");
    assert_eq!(same_direction("马二进三 马８进７ 车一平二 卒７进１"), "D10 顺炮直车对缓开车");
    assert_eq!(same_direction("马二进三 马８进７ 车一平二 车９进１"), "D20 顺炮直车对横车");
}

#[test]
fn a_pass_is_no_named_move() {
    let moves = [line(Game::Xiangqi, "炮二平五")[0], Move::PASS];
    assert_eq!(Opening::of_moves(Game::Xiangqi, &moves).unwrap().name(), "中炮局");
    let moves = [line(Game::Chess, "e4")[0], Move::PASS];
    assert_eq!(Opening::of_moves(Game::Chess, &moves).unwrap().name(), "King's Pawn Game");
}

#[test]
fn every_code_is_there_and_numbers_lead_back() {
    for (game, count) in [(Game::Xiangqi, 260), (Game::Chess, 500)] {
        let mut codes: Vec<_> = Opening::all(game).map(Opening::code).collect();
        assert!(codes.is_sorted());
        codes.dedup();
        assert_eq!(codes.len(), count);
        for opening in Opening::all(game) {
            assert_eq!(Opening::from_number(game, opening.number()), Some(opening));
            assert_eq!(Code::parse(&opening.code().to_string()), Some(opening.code()));
            assert!(!opening.english_name().is_empty() && !opening.english_family().is_empty());
        }
        assert_eq!(Opening::from_number(game, 0), None);
        assert_eq!(Opening::from_number(game, Opening::all(game).len() as u16 + 1), None);
    }
}

#[test]
fn every_chess_line_earns_its_own_name() {
    for opening in Opening::all(Game::Chess) {
        let moves = line(Game::Chess, opening.row().moves);
        assert_eq!(Opening::of_moves(Game::Chess, &moves), Some(opening));
        let mut position = Position::usual(Game::Chess);
        for &played in &moves {
            position.play(played);
        }
        assert_eq!(Opening::of_position(&position.setup()), Some(opening));
    }
}

#[test]
fn chess_is_named_by_the_last_position_in_any_move_order() {
    let najdorf = "B90 Sicilian Defense: Najdorf Variation";
    assert_eq!(name_of(Game::Chess, "Nf3 d6 d4 Nf6 Nc3 c5 e4 cxd4 Nxd4 a6 h4 Ra7 Rh3"), najdorf);
    let late = format!("{} e4 c5", "Nf3 Nf6 Ng1 Ng8 ".repeat(20));
    assert_eq!(name_of(Game::Chess, &late), "B20 Sicilian Defense");
}

#[test]
fn a_tag_wins_and_the_moves_refine_its_name() {
    let of = |game, tags: &[_], text| {
        Opening::of_record(&record(game, tags, text)).map(|opening| opening.to_string())
    };
    let english = "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Be3";
    let refined = of(Game::Chess, &[("ECO", "B90")], english).unwrap();
    assert_eq!(refined, "B90 Sicilian Defense: Najdorf Variation, English Attack");
    assert_eq!(of(Game::Chess, &[("ECO", "C00")], english).unwrap(), "C00 French Defense");
    assert_eq!(of(Game::Xiangqi, &[("Opening", "a10 飞相")], "").unwrap(), "A10 飞相局");
    assert_eq!(of(Game::Xiangqi, &[("ECCO", "A99")], "炮二平五").unwrap(), "B00 中炮局");
    assert_eq!(of(Game::Xiangqi, &[("ECCO", "")], ""), None);
}

#[test]
fn a_set_up_start_has_no_opening() {
    let mut parts = record(Game::Chess, &[("ECO", "B90")], "").into_parts();
    parts.start = Fen::parse("4k3/8/8/8/8/8/8/4K2R w K - 0 1").unwrap().setup;
    assert_eq!(Opening::of_record(&Record::new(parts).unwrap()), None);
}

#[test]
fn names_are_found_in_any_script_and_spelling() {
    let has = |part, code| Opening::named(part).iter().any(|found| found.row().label == code);
    assert!(has("屏風馬", "C42") && has("中炮对屏风马", "C70") && has("screen horses", "C00"));
    assert!(has("平炮兑车 黑退边炮", "C41") && has("进7卒", "A36") && has("順手砲", "D20"));
    assert!(has("NAJDORF", "B90") && has("kings indian defence", "E60") && has("grunfeld", "D80"));
    assert!(!has("屏风马", "D20") && Opening::named(" - ").is_empty());
}

#[test]
fn a_misspelt_name_gets_a_hint_that_can_be_searched_for() {
    assert_eq!(Opening::nearest("najdrof")[0], "Najdorf Variation");
    assert_eq!(Opening::nearest("平风马")[0], "中炮对屏风马");
    assert!(Opening::nearest("qqqqqqqq").is_empty());
    for hint in Opening::nearest("sicillian") {
        assert!(!Opening::named(hint).is_empty(), "{hint}");
    }
}

#[test]
fn json_has_the_code_and_the_name() {
    let opening = Opening::of_code(Game::Chess, Code::parse("B20").unwrap()).unwrap();
    let json = serde_json::to_string(&opening).unwrap();
    assert_eq!(json, r#"{"code":"B20","name":"Sicilian Defense"}"#);
}

#[test]
fn polyglot_keys_are_shakmatys_through_random_games() {
    assert_eq!(PolyglotBoard::usual().key(), 0x463B_9618_1691_FC9C);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let (mut position, mut keyed) = (Position::usual(Game::Chess), PolyglotBoard::usual());
        let mut theirs = shakmaty::Chess::default();
        for _ in 0..150 {
            let moves = position.legal_moves();
            let special = moves.iter().copied().find(|played| !played.is_plain());
            let Some(played) = special.or_else(|| random.choice(moves)) else { break };
            let is_same = |theirs: &shakmaty::Move| {
                theirs.to_uci(CastlingMode::Standard).to_string() == played.coordinates(Game::Chess)
            };
            theirs.play_unchecked(theirs.legal_moves().into_iter().find(is_same).unwrap());
            position.play(played);
            keyed.play(played);
            let key: Zobrist64 = theirs.zobrist_hash(EnPassantMode::PseudoLegal);
            assert_eq!(keyed.key(), key.0);
        }
    }
}
