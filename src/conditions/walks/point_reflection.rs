//! Point reflection.

use super::super::prelude::*;
use crate::rule::{Lenders, Place};

pub const ENTRIES: &[Entry] = &[Entry::new(
    "PointReflection",
    "Two men that stand opposite each other, through the centre of the board, exchange their walks. King and rook \
     castle only while they have their own.",
    |_| rule(PointReflection),
)
.example("Stipulation h#1.5\nPieces White Kh2 Rc8 Rh4 Black Kd1\nCondition PointReflection")];

struct PointReflection;

fn opposite_kind(referee: &Referee, cell: Cell) -> Option<Kind> {
    referee.position.at(referee.board().opposite(cell)?).map(|man| man.kind)
}

impl Rule for PointReflection {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.powers(10);
        wiring.bans_moves(10);
        wiring.amounts_to(vec![Law::WalksLent(Lenders {
            place: Place::Opposite,
            friends: true,
            foes: true,
            kings_lend: true,
            kings_take: true,
            binds_rooks: true,
        })]);
        Ok(())
    }

    fn powers(&self, referee: &mut Referee, _: Side, cell: Cell, powers: &mut Powers) {
        if let Some(kind) = opposite_kind(referee, cell) {
            powers.iter_mut().for_each(|power| power.kind = kind);
        }
    }

    fn may_lend_aim(&self, referee: &Referee, side: Side, _: Piece, cell: Cell, target: Cell) -> bool {
        opposite_kind(referee, cell).is_some_and(|kind| referee.aims(side, kind, cell, target))
    }

    fn lending_cells(&self, referee: &Referee, _: Side, cell: Cell, _: Cell) -> Cells {
        referee.board().opposite(cell).into_iter().collect()
    }

    fn allows_move(&self, referee: &mut Referee, _: Side, mv: &Move) -> bool {
        let Tag::Castling(partner, _) = mv.tag else { return true };
        opposite_kind(referee, partner).is_none_or(|kind| kind == referee.position.man(partner).kind)
    }
}
