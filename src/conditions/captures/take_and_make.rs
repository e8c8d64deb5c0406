//! Take&Make.

use super::super::prelude::*;
use super::super::walks::borrows;
use smallvec::{SmallVec, smallvec};

pub const ENTRIES: &[Entry] = &[Entry::new(
    "Take&MakeChess",
    "After a capture, and as part of it, the capturer makes a move of its victim's that captures nothing. Without one \
     the capture is illegal, but checks are as usual; with Absolute they too need such a move. A pawn may not end on \
     its first rank, unless NormalPawn is stated, and promotes only if it ends on its last.",
    |args| rule(TakeAndMake { absolute: args.has("Absolute"), to_first_rank: args.beside("NormalPawn").is_some() }),
)
.takes(&[Param::Word("Absolute")])
.captioned(|args, language| Some(args.keyword(language)))
.example("Stipulation h#1.5\nPieces White Ke6 Sd4 Pe5 Black Kd8 Qc7 Re1\nCondition Take&MakeChess")];

struct TakeAndMake {
    absolute: bool,
    /// Whether a pawn may end on its first rank. That another rule lets pawns leave it is not enough.
    to_first_rank: bool,
}

impl TakeAndMake {
    /// Where the capturer may go on to.
    fn makes(&self, referee: &mut Referee, side: Side, take: &Move, victim: Cell) -> Cells {
        let walks = walks(referee, side, take, victim);
        let (book, position) = (referee.book, &referee.position);
        let mut ground = referee.ground(!side, take.from, Cells::NONE);
        ground.filled.remove(victim);
        let (mut targets, pawn) = (Cells::NONE, book.army.is_pawn(position.man(take.from).kind));
        for kind in walks {
            book.army.walk(kind, !side, take.to, &ground, Mode::Quiet, |end| {
                if !pawn || side.rank(book.board(), end.to) > 0 || self.to_first_rank {
                    targets.insert(end.to);
                }
            });
        }
        targets
    }
}

/// The victim's own walk, or those that an orphan or a friend would borrow in the capturer's place.
fn walks(referee: &mut Referee, side: Side, take: &Move, victim: Cell) -> SmallVec<[Kind; 4]> {
    let kind = referee.position.man(victim).kind;
    if !borrows(kind) {
        return smallvec![kind];
    }
    referee.supposing(|referee| {
        referee.position.remove(take.from, Reason::Silent);
        let cell = if referee.position.at(take.to).is_none() { take.to } else { victim };
        referee.position.shift(victim, cell, Reason::Silent);
        let powers = referee.powers(!side, cell);
        powers.iter().filter(|power| power.from == cell && power.mode.moves()).map(|power| power.kind).collect()
    })
}

impl Rule for TakeAndMake {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.reshapes(50);
        wiring.book.captures_go_on = true;
        // Only captures change, and the capturer goes on alone.
        wiring.promises(&[Promise::FreeFlights, Promise::PairsListed, Promise::QuietReach]);
        if self.absolute {
            wiring.bans_sights(Level::Check);
        } else {
            wiring.amounts_to(vec![Law::CapturersWalkOn]);
        }
        Ok(())
    }

    fn reshape(&self, referee: &mut Referee, side: Side, _: Cell, moves: &mut Vec<Move>, first: usize) {
        let takes = moves.len();
        for index in first..takes {
            let take = moves[index];
            if let Some(victim) = take.victim {
                moves.extend(self.makes(referee, side, &take, victim).into_iter().map(|to| Move { to, ..take }));
            }
        }
        let mut index = first;
        retain_from(moves, first, |mv| {
            index += 1;
            index > takes || mv.victim.is_none()
        });
    }

    fn allows_sight(&self, referee: &mut Referee, side: Side, sight: &Move) -> bool {
        sight
            .victim
            .filter(|&cell| referee.position.at(cell).is_some())
            .is_none_or(|victim| !self.makes(referee, side, sight, victim).is_empty())
    }
}
