//! Which moves may reach a goal, found without playing them.
//!
//! The tests judge only moves that [`Referee::judged_mover`] or [`Referee::foresee`] knows, plain promotions and swaps, moves
//! of the other side's men, and those of [`Promise::OnlyChecksAct`]. The tests for check, mate and stalemate assume
//! [`Promise::CheckNeedsAttack`], or its reverse.

use super::faces::{
    Faces, field_after, field_after_swap, field_unless_check, fields_after_promotion, victims_only_shield,
};
use super::flights::Flights;
use super::lent_checks;
use super::lines::{Lines, nerves};
use crate::board::{Cell, Cells};
use crate::piece::Kind;
use crate::rule::{Judged, Move, Promise, Referee, Tag, retain_from};
use crate::stipulation::Goal;

/// Appends the moves of the side to move, less some that cannot reach the goal.
pub fn append(referee: &mut Referee, goal: Goal, moves: &mut Vec<Move>) {
    let (book, first, side) = (referee.book, moves.len(), referee.position.turn());
    if let Some(ends) = deed_ends(referee, goal) {
        referee.generate_onto(Judged::Turning, |_, _| ends, |_| Cells::NONE, moves);
        return retain_from(moves, first, |mv| {
            ends.contains(mv.to) || mv.strays() || field_after(referee, mv).is_none()
        });
    }
    let (checks, stops) = match goal.stops_opponent() {
        Some(Goal::Mate) => (book.keeps(Promise::MateNeedsCheck), book.keeps(Promise::MateNeedsStandstill)),
        Some(_) => (false, book.keeps(Promise::PlainGoals)),
        None => (goal == Goal::Check, false),
    };
    let needs_attack_on_mover = match book.check_is_reversed {
        true => checks && book.keeps(Promise::CheckNeedsSomeAttack),
        false => goal == Goal::AutoMate && book.keeps(Promise::CheckNeedsAttack) && book.keeps(Promise::PlainMate),
    };
    if needs_attack_on_mover && self_checks(referee, moves).is_some() {
        return;
    }
    let royals = referee.position.royals(!side);
    if !(book.keeps(Promise::CheckNeedsAttack) && (checks || stops)) || royals.len() > 1 {
        referee.generate(moves);
        if checks {
            lent_checks::retain(referee, moves, first);
        }
        return;
    }
    let Some(king) = royals.first() else {
        referee.generate(moves);
        return retain_from(moves, first, |mv| !checks || field_after(referee, mv).is_none());
    };
    let lines = if checks { Lines::to(referee, king) } else { Lines::or_standstill(referee, king) };
    let flights = if stops { Flights::of(referee, king) } else { Flights::default() };
    let wanted = |kind: Kind, from: Option<Cell>| {
        let man = Faces::of(book, kind, side);
        lines.as_ref().map_or(Cells::ALL, |lines| lines.targets(man, from)) & flights.targets(man, from)
    };
    let (sensitive, duds) =
        lines.as_ref().filter(|_| checks).map_or_else(Default::default, |lines| (lines.sensitive, lines.duds(referee)));
    let spared = |from: Cell| if sensitive.contains(from) { Cells::NONE } else { duds };
    referee.generate_onto(Judged::Turning, wanted, spared, moves);
    let shields = checks && victims_only_shield(referee);
    let may_serve = |mv: &Move, field: Cells| lines.as_ref().is_none_or(|lines| lines.may_serve(mv, field));
    let may_finish = |mv: &Move, field: Cells| may_serve(mv, field) && flights.may_close(mv, field);
    retain_from(moves, first, |mv| {
        if let Some(field) = field_after(referee, mv).or_else(|| field_after_swap(referee, mv)) {
            return may_finish(mv, field);
        }
        if let Some(mut fields) = fields_after_promotion(referee, mv) {
            return fields.any(|field| may_finish(mv, field));
        }
        if checks && referee.shifts_foe(mv) {
            return may_serve(mv, Cells::NONE);
        }
        if let Some(field) = field_unless_check(referee, mv).filter(|_| checks) {
            return may_serve(mv, field);
        }
        referee.plain_mover(mv).filter(|_| mv.victim == Some(mv.to)).is_none_or(|kind| {
            let field = Faces::of(book, kind, side).field(mv.to);
            let may_check = |lines: &Lines| match shields {
                true => lines.may_serve(mv, field) && flights.may_leave_one(mv, field),
                false => lines.may_serve(mv, field) || referee.upset_by(mv).is_none_or(|cells| cells.meets(sensitive)),
            };
            !spared(mv.from).contains(mv.to) && lines.as_ref().filter(|_| checks).is_none_or(may_check)
        })
    });
}

/// Appends the moves that may leave the mover's king attacked: his own, and those that change a cell on which an attack
/// depends. `None`, with nothing appended, if the position allows other ways.
fn self_checks(referee: &mut Referee, moves: &mut Vec<Move>) -> Option<()> {
    let (first, side) = (moves.len(), referee.position.turn());
    let (royals, neutrals) = (referee.position.royals(side), referee.position.neutrals());
    let cells = nerves(referee, !side, royals.first().filter(|_| royals.len() == 1)?)?;
    let wanted = |from: Option<Cell>| {
        if from.is_some_and(|from| (cells | neutrals).contains(from)) { Cells::ALL } else { cells }
    };
    referee.generate_onto(Judged::Known, |_, from| wanted(from), |_| Cells::NONE, moves);
    retain_from(moves, first, |mv| {
        wanted(Some(mv.from)).contains(mv.to)
            || mv.strays()
            || mv.tag != Tag::Plain
            || referee.known_mover(mv).is_none()
    });
    Some(())
}

/// For a goal that the move reaches by what it does: where a known move must end, if it captures nowhere else.
fn deed_ends(referee: &Referee, goal: Goal) -> Option<Cells> {
    match goal {
        Goal::Castling | Goal::EnPassant | Goal::CircuitByRebirth | Goal::ExchangeByRebirth => Some(Cells::NONE),
        Goal::Circuit | Goal::Exchange => Some(referee.position.men().filter_map(|(_, man)| man.origin).collect()),
        Goal::Capture | Goal::WinPiece => Some(referee.position.filled()),
        Goal::Target(cell) => Some(cell.into()),
        _ => None,
    }
}
