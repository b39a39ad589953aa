//! The pieces, each drawn about the origin.

use std::fmt::Write;

use super::{KAI, label};
use crate::rules::{Game, Piece, Side};

/// The chess pieces as paths, which need no chess font. The page's board draws with them too.
pub(crate) const CHESS_FIGURES: &str = include_str!("figures.svg");

/// The name under which a piece is defined.
pub(super) fn id(game: Game, piece: Piece) -> String {
    format!("{}-{}", game.name(), piece.letter())
}

pub(super) fn define(game: Game, out: &mut String) {
    if game == Game::Chess {
        out.push_str(CHESS_FIGURES);
    }
    for piece in "KQRBNACPkqrbnacp".chars().filter_map(Piece::from_letter) {
        let Some(role) = piece.role().filter(|&role| game.has_role(role)) else { continue };
        _ = write!(out, r#"<g id="{}">"#, id(game, piece));
        match game {
            Game::Xiangqi => disc(piece, out),
            Game::Chess => {
                let (fill, engraving) = piece.side().pick(("#fff", "#111"), ("#222", "#eee"));
                _ = write!(
                    out,
                    "<use href=\"#figure-{}\" transform=\"scale(.62)\" fill=\"{fill}\" \
                     color=\"{engraving}\" stroke=\"#111\" stroke-width=\"3\" \
                     stroke-linejoin=\"round\" stroke-linecap=\"round\"/>",
                    role.of(Side::Red).letter()
                );
            }
        }
        out.push_str("</g>\n");
    }
}

/// Black's discs are solid, so that the sides differ on a printer that has no colour.
fn disc(piece: Piece, out: &mut String) {
    let (ground, rim, ink) =
        piece.side().pick(("#fff", "#b71c1c", "#b71c1c"), ("#222", "#222", "#fff"));
    _ = write!(
        out,
        r#"<circle r="27" fill="{ground}" stroke="{rim}" stroke-width="2.5"/><g fill="{ink}" font-family="{KAI}" font-weight="bold">"#
    );
    label((0, 0), 36, piece.symbol(Game::Xiangqi).unwrap_or(' '), out);
    out.push_str("</g>");
}
