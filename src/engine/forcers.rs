//! Which moves may force the other side to give mate.
//!
//! A move is left out if it is sure to leave a quiet step that is legal and attacks no king: one of the waiting king, or
//! under [`Promise::QuietSteps`] of any man. That assumes [`NEEDED`], and that no rule chooses among the replies. As long
//! as the mover's king stays and no man changes sides, the cells on which an attack on him depends stay the same. If he
//! steps aside, such a reply lets him step back.

use super::faces::{Faces, field_after};
use super::flights::Flights;
use super::lines::{Lines, nerves};
use crate::board::{Cell, Cells};
use crate::piece::Kind;
use crate::rule::{Move, Promise, Referee, retain_from};

const NEEDED: [Promise; 3] = [Promise::CheckNeedsAttack, Promise::MateNeedsCheck, Promise::QuietFlights];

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
    let unjudged = if can_step_back(referee, own) { Cells::NONE } else { own.into() };
    // Where an attack need not be check, a move that changes one of these cells may bring one about that any step wakes.
    let stirring = if book.keeps(Promise::AttackIsCheck) { Cells::NONE } else { exposed - own.into() };
    let mut lines = Lines::to(referee, other)?.or_anything();
    if book.keeps(Promise::QuietSteps) {
        lines = lines.or_stopping(referee, exposed, own.into());
    }
    lines.sensitive |= stirring | unjudged;
    // A flight may avert mate and yet be no legal move, as where a side must check.
    let flights_are_legal = book.keeps(Promise::QuietSteps) || book.keeps(Promise::PlainGoals);
    let flights = if flights_are_legal && steps_plainly(referee, other) && !exposed.contains(other) {
        let checking = *book.army.routes(referee.position.man(other).kind, !side).sources(own);
        Flights::of(referee, other).except(exposed | checking, stirring | unjudged)
    } else {
        Flights::default()
    };
    if !(lines.may_sift() || flights.may_sift()) {
        return None;
    }
    let foes = referee.position.side(!side);
    let wanted = |kind: Kind, from: Option<Cell>| {
        let (man, prey) = (Faces::of(book, kind, side), if from == Some(own) { foes } else { Cells::NONE });
        lines.targets(man, from) & flights.targets(man, from) | stirring | prey
    };
    referee.generate_onto(wanted, |_| Cells::NONE, moves);
    retain_from(moves, first, |mv| {
        // A capturer may be foreseen and yet change sides, and a king's victim may have closed a line to him.
        let is_judged = mv.victim.is_none() || (mv.from != own && referee.known_mover(mv).is_some());
        let field = field_after(referee, mv).filter(|_| is_judged && !stirring.contains(mv.to));
        field.is_none_or(|field| lines.may_serve(mv, field) && flights.may_close(mv, field))
    });
    Some(())
}

/// Whether a quiet step leaves this king as he was, and no quiet move makes a man change sides.
fn steps_plainly(referee: &Referee, king: Cell) -> bool {
    let (book, kind) = (referee.book, referee.position.man(king).kind);
    book.keeps(Promise::QuietMovesKnown) && book.faces(kind) == (kind, None)
}

/// Whether the king of the side to move is as he was after a quiet step, and free to step back.
fn can_step_back(referee: &Referee, king: Cell) -> bool {
    let book = referee.book;
    let is_free = book.keeps(Promise::FreeFlights) && book.hazards(Cells::ALL).is_empty();
    is_free && referee.position.man(king).kind == Kind::KING && steps_plainly(referee, king)
}
