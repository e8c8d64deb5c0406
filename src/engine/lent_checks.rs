//! Which moves may give check where a rule lends walks to men.
//!
//! Assumes [`Promise::CheckNeedsPower`] and [`Promise::OneLender`], and judges only moves that shift the mover and
//! remove its victim. If no power strikes the king now, such a move must bring the mover to aim at him, or change a
//! cell on which another man's powers or their lines depend.

use crate::board::{Cell, Cells};
use crate::rule::{Move, Promise, Referee, Rule, retain_from};

/// Drops some of `moves[first..]` that cannot give check.
pub fn retain(referee: &mut Referee, moves: &mut Vec<Move>, first: usize) {
    let (book, side) = (referee.book, referee.position.turn());
    let royals = referee.position.royals(!side);
    let applies = book.keeps(Promise::CheckNeedsPower) && book.keeps(Promise::QuietMovesPlain) && royals.len() == 1;
    let Some((lender, king)) = book.lender().zip(royals.first()).filter(|_| applies) else { return };
    let Some(sensitive) = sensitive(referee, lender, king) else { return };
    retain_from(moves, first, |mv| {
        let is_plain = mv.victim.is_none() || (book.keeps(Promise::CapturesPlain) && !mv.strays());
        !(is_plain && mv.has_mover() && referee.plain_mover(mv).is_some())
            || sensitive.contains(mv.from)
            || sensitive.contains(mv.to)
            || referee.may_aim(lender, side, referee.position.man(mv.from), mv.to, king)
    });
}

/// The cells that decide whether a man attacks the king from where it stands, unless one may do so already.
fn sensitive(referee: &mut Referee, lender: &dyn Rule, king: Cell) -> Option<Cells> {
    let (book, side) = (referee.book, referee.position.turn());
    let mut cells = (!referee.position.is_passing(king)).then_some(Cells::from(king))?;
    for cell in referee.position.side(side) - king.into() {
        cells |= lender.lending_cells(referee, side, cell, king);
        if cells == Cells::ALL {
            return None;
        }
        if !referee.may_aim(lender, side, referee.position.man(cell), cell, king) {
            continue;
        }
        for power in referee.powers(side, cell).iter().filter(|power| power.mode.captures()) {
            if referee.may_reach(cell, power, king) {
                return None;
            }
            cells |= book.army.routes(power.kind, power.facing).sensitive(power.from, king);
        }
    }
    Some(cells)
}
