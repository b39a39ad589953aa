//! Each theme on a game that shows it, and on one that nearly does.

use qiku::record::Theme;

use crate::support::records;

/// A theme, a start, moves that show it, and moves from the same start that do not.
const CASES: [(&str, &str, &str, &str); 27] = [
    ("stalemate", "7k/8/5K2/8/8/8/8/6Q1 w", "Qg6", "Qg7"),
    ("double-check", "4k3/8/8/8/4N3/8/8/K3R3 w", "Nf6", "Nc5"),
    ("back-rank-mate", "6k1/5ppp/8/8/8/8/8/K3R3 w", "Re8", "Re7"),
    ("smothered-mate", "6rk/6pp/8/6NQ/8/8/8/K7 w", "Nf7", "Qxh7"),
    ("greek-gift", "5rk1/5ppp/8/8/8/3B1N2/8/K7 w", "Bxh7 Kxh7 Ng5", "Bxh7 Kh8 Ng5"),
    ("queen-sacrifice", "5r1k/6pp/7N/8/8/8/Q7/K7 w", "Qg8 Rxg8 Nf7", "Qf7 Rxf7"),
    ("exchange-sacrifice", "2r3k1/5ppp/8/8/8/2N5/1P6/K7 b", "Rxc3 bxc3 Kf8", "Rxc3 Kb1 Kf8"),
    ("underpromotion", "7k/P7/8/8/8/8/8/K7 w", "a8=R", "a8=Q"),
    ("isolated-queen-pawn", "7k/8/4p3/8/8/3P4/8/K7 w", "d4", "Kb1"),
    ("hanging-pawns", "7k/1p6/4p3/8/3P4/2P5/8/K7 w", "c4", "d5"),
    ("passed-pawn", "7k/8/1p6/8/P7/8/2P5/K7 w", "a5 Kg8 a6", "Kb1 b5"),
    ("opposite-bishops", "2b4k/8/8/8/8/8/8/K1B2B2 w", "Ba6 Bxa6", "Bh6 Kg8"),
    ("opposite-castling", "r3k2r/8/8/8/8/8/PPPPPPPP/R3K2R w KQkq", "O-O O-O-O", "O-O O-O"),
    ("rook-on-the-seventh", "7k/8/8/8/8/8/8/K2R4 w", "Rd7", "Rd2"),
    ("马后炮", "4k4/9/4N4/9/9/9/9/9/2C6/3K5 w", "c1e1", "c1c2"),
    ("重炮", "3aka3/9/9/9/9/4C4/9/9/2C6/3K5 w", "c1e1", "c1c9"),
    ("闷宫", "3ak4/4a4/9/9/9/9/9/9/2C6/5K3 w", "c1c9", "c1e1"),
    ("卧槽马", "4ka3/4a4/9/1N7/9/9/9/9/9/R3K4 w", "b6c8 e9d9 a0d0 e8d7 d0d7", "a0d0"),
    ("挂角马", "4ka3/R8/9/7N1/9/9/9/9/9/3K5 w", "h6f7", "h6g8"),
    ("钓鱼马", "4k4/9/2N6/9/9/9/9/9/9/3K4R w", "i0i9", "i0i8"),
    ("铁门栓", "4kab2/4a4/4b4/4C4/9/9/9/9/3R5/3K5 w", "d1d9", "d1d8"),
    ("白脸将", "3k5/9/9/9/9/9/9/9/9/R3K4 w", "a0d0", "a0a9"),
    ("双车错", "4k4/R8/9/9/9/9/9/9/9/1R1K5 w", "b0b9", "b0b8"),
    ("天地炮", "C3kab2/4a4/4b4/4C4/9/9/9/9/3R5/3K5 w", "d1d9", "d1d8"),
    ("大刀剜心", "3k1a3/R3a4/9/9/9/9/9/9/1R7/4K4 w", "a8e8 f9e8 b1d1 e8d7 d1d7", "b1d1 e8d7 d1d7"),
    ("空头炮", "4k4/9/9/9/9/9/9/1C7/9/3K5 w", "b2e2", "b2f2"),
    ("窝心马", "4k4/9/9/9/9/9/9/6N2/9/3K5 w", "g2e1", "g2e3"),
];

#[test]
fn each_theme_is_seen_where_it_is_and_nowhere_else() {
    assert!(Theme::all().map(Theme::name).eq(CASES.map(|case| case.0)));
    let mut wrong = Vec::new();
    for (name, fen, with, without) in CASES {
        let shows = |moves: &str| {
            let record = records(format!("[FEN \"{fen}\"]\n1. {moves} *\n")).pop();
            let record = record.filter(|record| record.damage.is_none());
            record.map(|record| {
                Theme::sightings(&record).iter().any(|seen| seen.theme.name() == name)
            })
        };
        wrong.extend(
            Some((name, [with, without].map(shows)))
                .filter(|(_, seen)| *seen != [Some(true), Some(false)]),
        );
    }
    assert_eq!(wrong, []);
}

#[test]
fn a_queen_that_is_given_for_mate_is_a_sacrifice_however_much_went_before() {
    let opera = "1. e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 \
                 Bxb5+ Nbd7 O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8# 1-0";
    let sightings = Theme::sightings(&records(opera)[0]);
    let sacrifices = sightings.iter().filter(|seen| seen.theme.name() == "queen-sacrifice");
    assert_eq!(Vec::from_iter(sacrifices.map(|seen| seen.ply)), [31]);
}

#[test]
fn a_theme_is_known_by_its_name_in_any_language_and_script() {
    for name in ["馬後砲", "Cannon behind horse", "cannon_behind_horse"] {
        assert_eq!(Theme::named(name).map(Theme::name), Some("马后炮"));
    }
    assert_eq!(Theme::named("马"), None);
}
