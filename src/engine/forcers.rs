//! Which moves may force the other side to give mate.
//!
//! A move is left out if it is sure to leave a quiet step that is legal and attacks no king. That assumes
//! [`NEEDED`], and that no rule chooses among the replies. As long as the mover's king stays and no man changes
//! sides, the cells on which an attack on him depends stay the same. If he steps aside, such a reply lets him step back.

use super::faces::{Faces, field_after};
use super::flights::Flights;
use super::lines::{Lines, nerves};
use crate::board::{Cell, Cells};
use crate::piece::Kind;
use crate::rule::{Move, Promise, Referee, retain_from};

const NEEDED: [Promise; 4] =
    [Promise::CheckNeedsAttack, Promise::MateNeedsCheck, Promise::FreeFlights, Promise::FreeSteps];

/// Appends the moves of the side to move, less some that allow a reply which gives no check. `None`, with nothing
/// appended, if the rules or the position do not allow that.
pub fn append(referee: &mut Referee, moves: &mut Vec<Move>) -> Option<()> {
    let (book, position, first) = (referee.book, &referee.position, moves.len());
    let side = position.turn();
    let (own, other) = (position.king(side)?, position.king(!side)?);
    let men_are_usual = position.all_royals().len() == 2 && !position.side(side).meets(position.side(!side));
    if !NEEDED.iter().all(|&promise| book.keeps(promise)) || book.surveys_moves(!side) || !men_are_usual {
        return None;
    }
    let exposed = nerves(referee, !side, own)?;
    let attacks_check = book.keeps(Promise::AttackIsCheck);
    let mut lines = Lines::to(referee, other)?.or_stopping(referee, exposed, own.into())?;
    let unjudged = if can_step_back(referee, own) { Cells::NONE } else { own.into() };
    // Where an attack need not be check, the move may bring one about that any step could wake.
    lines.sensitive |= if attacks_check { unjudged } else { (exposed - own.into()) | unjudged };
    let walker = referee.position.man(other).kind;
    let flights = if attacks_check && book.keeps(Promise::QuietMovesPlain) && !exposed.contains(other) {
        Flights::of(referee, other).except(exposed | *book.army.routes(walker, !side).sources(own), unjudged)
    } else {
        Flights::default()
    };
    let foes = referee.position.side(!side);
    let wanted = |kind: Kind, from: Option<Cell>| {
        let man = Faces::of(book, kind, side);
        lines.targets(man, from) & flights.targets(man, from) | if from == Some(own) { foes } else { Cells::NONE }
    };
    referee.generate_onto(wanted, |_| Cells::NONE, moves);
    retain_from(moves, first, |mv| {
        // A capturer may be foreseen and yet change sides, and a king's victim may have closed a line to him.
        let is_judged = mv.victim.is_none() || (mv.from != own && referee.known_mover(mv).is_some());
        let field = field_after(referee, mv).filter(|_| is_judged);
        field.is_none_or(|field| lines.may_serve(mv, field) && flights.may_close(mv, field))
    });
    Some(())
}

/// Whether the king of the side to move is as he was after a quiet step, and free to step back.
fn can_step_back(referee: &Referee, king: Cell) -> bool {
    let (book, position) = (referee.book, &referee.position);
    let is_plain = book.keeps(Promise::QuietMovesKnown) && book.faces(Kind::KING) == (Kind::KING, None);
    is_plain && position.man(king).kind == Kind::KING && book.hazards(Cells::ALL).is_empty()
}
