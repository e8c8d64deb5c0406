//! What pawns promote to, and where.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[
    Entry::new("PromOnly", "Pawns promote only to the kinds of men that follow.", |args| {
        if args.kinds().is_empty() {
            Err(args.refusal("needs a list of men"))
        } else {
            rule(Promotion::To(args.kinds()))
        }
    })
    .takes(KINDS)
    .example("Stipulation x1\nPieces White Ka8 Qd5 Sf7 Pa7 Black Kc8 Rb8 Rb7\nCondition PromOnly G"),
    Entry::new("WhitePromSquares", "White's pawns promote on the squares that follow, and on no others.", on_squares)
        .takes(SQUARES)
        .example("Stipulation h#1.5\nPieces White Kg3 Qe4 Sh5 Pc4 Black Kd1\nCondition WhitePromSquares f4g3c5"),
    Entry::new("BlackPromSquares", "Black's pawns promote on the squares that follow, and on no others.", on_squares)
        .takes(SQUARES)
        .example("Stipulation h=1\nPieces White Kh6 Qa2 Rf7 Black Kh4 Pg2\nCondition BlackPromSquares g3d4a3"),
    Entry::new("NoWhitePromotion", "White may not make a move that promotes.", |_| rule(Promotion::Never(Side::White)))
        .example("Stipulation h#1\nPieces White Kd6 Ra2 Sc1 Pb7 Black Ke8\nCondition NoWhitePromotion"),
    Entry::new("NoBlackPromotion", "Black may not make a move that promotes.", |_| rule(Promotion::Never(Side::Black)))
        .example("Stipulation h#1.5\nPieces White Kc8 Rg7 Rg1 Black Ka3 Pb2\nCondition NoBlackPromotion"),
    Entry::new("GlasgowChess", "Pawns promote on their seventh rank.", |_| rule(Promotion::Early))
        .example("Stipulation #1\nPieces White Ke4 Qa5 Pc6 Black Kb8 Sd7\nCondition GlasgowChess"),
    Entry::new("NormalPawn", "A pawn on its first rank moves one square and captures as it does elsewhere.", |_| {
        rule(Promotion::FromFirstRank)
    })
    .example("Stipulation h#1\nPieces White Kb4 Qg6 Pb1 Black Ka2 Qa1\nCondition NormalPawn"),
];

fn on_squares(args: &Args) -> Result<Box<dyn Rule>, Refusal> {
    rule(Promotion::On(args.side().unwrap_or_default(), args.cells()?))
}

enum Promotion {
    To(Vec<Kind>),
    On(Side, Cells),
    Never(Side),
    Early,
    FromFirstRank,
}

impl Rule for Promotion {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        // The bounds for proof games know the orthodox promotions alone.
        wiring.risks(&[Promise::MaterialFalls, Promise::KnownReach]);
        wiring.charts(&[]);
        match self {
            Promotion::To(kinds) => {
                kinds.sort();
                kinds.dedup();
                (wiring.book.promotions, wiring.book.promotions_fixed) = (kinds.clone(), true);
                wiring.amounts_to(Vec::new());
            }
            Promotion::On(side, cells) => wiring.book.promotion_cells[*side] = *cells,
            Promotion::Never(_) => {
                wiring.bans_moves(100);
                // Only promotions are taken away, and no king promotes.
                wiring.promises(&[Promise::FreeFlights, Promise::FreeSteps]);
            }
            Promotion::Early => {
                let board = wiring.book.board();
                let ranks = BySide([board.ranks() - 2, 1]);
                wiring.book.promotion_cells = BySide::from_fn(|side| board.region(|_, rank| rank == ranks[side]));
            }
            Promotion::FromFirstRank => wiring.frees_first_rank(1, |_| true),
        }
        Ok(())
    }

    fn allows_move(&self, referee: &mut Referee, side: Side, mv: &Move) -> bool {
        !matches!(self, Promotion::Never(barred) if *barred == side)
            || !referee.book.promotes(referee.position.man(mv.from).kind, side, mv.to)
    }
}
