//! Which moves may reach a goal, found without playing them.
//!
//! The tests judge only moves that [`Referee::known_mover`] or [`Referee::foresee`] knows. Those for check, mate and
//! stalemate assume [`Promise::CheckNeedsAttack`].

use super::lent_checks;
use crate::board::{Cell, Cells};
use crate::piece::{Kind, Routes, Side};
use crate::rule::{Level, Move, Promise, Referee, Rulebook, retain_from};
use crate::stipulation::Goal;
use smallvec::SmallVec;

/// Appends the moves of the side to move, less some that cannot reach the goal.
pub fn append(referee: &mut Referee, goal: Goal, moves: &mut Vec<Move>) {
    let (book, first, side) = (referee.book, moves.len(), referee.position.turn());
    if let Some(ends) = deed_ends(referee, goal) {
        referee.generate_onto(|_, _| ends, |_| Cells::NONE, moves);
        return retain_from(moves, first, |mv| {
            ends.contains(mv.to) || mv.strays() || field_after(referee, mv).is_none()
        });
    }
    let (checks, stops) = match goal {
        Goal::Mate => (book.keeps(Promise::MateNeedsCheck), book.keeps(Promise::MateNeedsStandstill)),
        Goal::Stalemate | Goal::MateOrStalemate => (false, book.keeps(Promise::PlainGoals)),
        _ => (goal == Goal::Check, false),
    };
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
    referee.generate_onto(wanted, spared, moves);
    retain_from(moves, first, |mv| match field_after(referee, mv) {
        Some(field) => lines.as_ref().is_none_or(|lines| lines.may_serve(mv, field)) && flights.may_close(mv, field),
        None => !(mv.victim == Some(mv.to) && spared(mv.from).contains(mv.to) && referee.plain_mover(mv).is_some()),
    });
}

/// For a goal that the move reaches by what it does: where a known move must end, if it captures nowhere else.
fn deed_ends(referee: &Referee, goal: Goal) -> Option<Cells> {
    match goal {
        Goal::Castling | Goal::EnPassant => Some(Cells::NONE),
        Goal::Capture | Goal::WinPiece => Some(referee.position.filled()),
        Goal::Target(cell) => Some(cell.into()),
        _ => None,
    }
}

/// Where the mover may capture after a move, if nothing else that the move does can bring a check.
#[inline]
fn field_after(referee: &Referee, mv: &Move) -> Option<Cells> {
    let kind = referee.known_mover(mv).or_else(|| referee.foresee(mv))?;
    Some(Faces::of(referee.book, kind, referee.position.turn()).either(|routes| *routes.field(mv.to)))
}

/// The walks with which a man may end a move.
#[derive(Clone, Copy)]
struct Faces<'a>(&'a Routes, Option<&'a Routes>);

impl Faces<'_> {
    #[inline]
    fn of(book: &Rulebook, kind: Kind, side: Side) -> Faces<'_> {
        Faces(book.army.routes(kind, side), book.other_face(kind).map(|other| book.army.routes(other, side)))
    }

    #[inline]
    fn either(self, cells: impl Fn(&Routes) -> Cells) -> Cells {
        cells(self.0) | self.1.map_or(Cells::NONE, cells)
    }
}

/// What decides whether the side to move attacks the enemy king.
///
/// A check needs a man whose walk reaches the king. None does now. A move that changes only its own cells can
/// bring that about only by putting the mover where the king is in its field, or by changing a cell on which some
/// other man's attack depends.
struct Lines {
    king: Cell,
    sensitive: Cells,
    /// Where a move that gives no check must end, to be of use.
    stoppers: Cells,
}

impl Lines {
    fn to(referee: &mut Referee, king: Cell) -> Option<Lines> {
        let (book, side) = (referee.book, referee.position.turn());
        if referee.position.is_passing(king) || referee.is_observed(side, king, Level::Reach) {
            return None;
        }
        let mut sensitive = Cells::from(king);
        for cell in referee.within_range(side, referee.position.side(side), king) {
            sensitive |= book.army.routes(referee.position.man(cell).kind, side).sensitive(cell, king);
        }
        Some(Lines { king, sensitive, stoppers: Cells::NONE })
    }

    /// The same for a goal that leaves the waiting side without a move, in check or not.
    ///
    /// Assumes [`Promise::FreeSteps`]. After a move that cannot check, a quiet leap that touches no sensitive cell
    /// is legal, so the move must take its man or fill its target.
    fn or_standstill(referee: &mut Referee, king: Cell) -> Option<Lines> {
        let lines = referee.book.keeps(Promise::FreeSteps).then(|| Lines::to(referee, king))??;
        let (book, position, side) = (referee.book, &referee.position, referee.position.turn());
        let roams = |royal: Cell| *book.army.routes(position.man(royal).kind, side).ends(royal) | royal.into();
        let hazards =
            book.hazards(position.royals(side).into_iter().map(roams).fold(Cells::NONE, |all, own| all | own));
        let closed = position.filled() | position.holes() | lines.sensitive;
        let mut stoppers = Cells::ALL;
        for man in position.side(!side) - position.side(side) - lines.sensitive - hazards {
            let kind = position.man(man).kind;
            for to in *book.army.routes(kind, !side).leaps(man) - closed - book.promotion_cells_of(kind, !side) {
                stoppers &= Cells::from(man) | to.into();
            }
            if stoppers.is_empty() {
                break;
            }
        }
        (stoppers != Cells::ALL).then_some(Lines { stoppers, ..lines })
    }

    /// The waiting men whose capture from a cell that is not sensitive neither checks nor mates.
    ///
    /// Assumes [`Promise::BlastsKnown`]. The blast takes the capturer, and spares the king and every line to him.
    fn duds(&self, referee: &Referee) -> Cells {
        let (book, position) = (referee.book, &referee.position);
        if book.blasts.is_empty() || !book.keeps(Promise::BlastsKnown) {
            return Cells::NONE;
        }
        let prey = position.side(!position.turn());
        prey.into_iter().filter(|man| !book.blasts[man.index()].meets(self.sensitive)).collect()
    }

    /// Where a move of this man must end to pass [`Lines::may_serve`], if it captures nowhere else.
    #[inline]
    fn targets(&self, man: Faces, from: Option<Cell>) -> Cells {
        if from.is_some_and(|from| self.sensitive.contains(from)) {
            return Cells::ALL;
        }
        man.either(|routes| *routes.sources(self.king)) | self.sensitive | self.stoppers
    }

    /// `field` is that of the mover after the move.
    #[inline]
    fn may_serve(&self, mv: &Move, field: Cells) -> bool {
        field.contains(self.king)
            || self.sensitive.contains(mv.from)
            || (self.sensitive | self.stoppers).contains(mv.to)
            || mv.strays()
    }
}

/// The empty cells beside the waiting king that the last move must fill or guard.
///
/// Assumes [`Promise::FreeFlights`]. The waiting side's other men are walls, as a capture on the spot leaves their
/// cells filled; any other line counts as open.
#[derive(Default)]
struct Flights {
    /// Those that no man may guard from where it stands.
    open: Cells,
    /// Those that only one man may guard so, each with that man.
    held: SmallVec<[(Cell, Cell); 8]>,
    /// The men whose moves are not judged.
    exempt: Cells,
}

impl Flights {
    fn of(referee: &Referee, king: Cell) -> Flights {
        let (book, position, mut flights) = (referee.book, &referee.position, Flights::default());
        let (side, kind) = (position.turn(), position.man(king).kind);
        let is_variants_king =
            || book.keeps(Promise::FreeFlights) && book.army.is_king(kind) && book.army.is_native(kind);
        if !(book.keeps(Promise::QuietFlights) && (kind == Kind::KING || is_variants_king())) {
            return flights;
        }
        if !book.keeps(Promise::FreeFlights) {
            // The step gives no check if the mover's royals stay where no waiting man but that king aims at them.
            flights.exempt = position.royals(side);
            let others = position.side(!side) - king.into();
            let is_aimed_at =
                |royal| others.into_iter().any(|man| referee.aims(!side, position.man(man).kind, man, royal));
            let only_mover_changes = book.keeps(Promise::QuietMovesPlain) && book.keeps(Promise::CapturesPlain);
            let are_kings = flights.exempt.into_iter().all(|royal| position.man(royal).kind == Kind::KING);
            if !(only_mover_changes && are_kings)
                || position.side(side).meets(position.side(!side))
                || flights.exempt.into_iter().any(is_aimed_at)
            {
                return flights;
            }
        }
        let hazards = book.hazards(position.royals(side));
        // A neutral king takes its flights along.
        if !hazards.is_empty() || position.side(side).contains(king) {
            flights.exempt = position.royals(side);
        }
        let steps = referee.quiet_targets(!side, king, &referee.own_power(!side, king));
        flights.open = (steps & *book.army.routes(kind, !side).leaps(king)) - hazards;
        let walls = position.side(!side) - position.side(side) - king.into();
        // Those that fewer than two men may guard.
        let mut weak = flights.open;
        for man in position.side(side) {
            let routes = book.army.routes(position.man(man).kind, side);
            for flight in *routes.field(man) & weak {
                if !routes.may_strike(man, flight, walls, Cells::ALL) {
                } else if flights.open.contains(flight) {
                    flights.open.remove(flight);
                    flights.held.push((flight, man));
                } else {
                    weak.remove(flight);
                }
            }
        }
        flights.held.retain(|&mut (flight, _)| weak.contains(flight));
        flights
    }

    /// Where a move of this man must end to pass [`Flights::may_close`], if it captures nowhere else.
    #[inline]
    fn targets(&self, man: Faces, from: Option<Cell>) -> Cells {
        if from.is_some_and(|from| self.exempt.contains(from)) {
            return Cells::ALL;
        }
        let closers = |flight: Cell| man.either(|routes| *routes.sources(flight)) | flight.into();
        self.open.into_iter().fold(Cells::ALL, |cells, flight| cells & closers(flight))
    }

    /// `field` is that of the mover after the move.
    #[inline]
    fn may_close(&self, mv: &Move, field: Cells) -> bool {
        let closed = field | mv.to.into();
        mv.strays()
            || self.exempt.contains(mv.from)
            || ((self.open - closed).is_empty()
                && self.held.iter().all(|&(flight, guard)| guard != mv.from || closed.contains(flight)))
    }
}
