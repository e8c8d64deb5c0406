//! The general game as a guide reads it. All fairy men count as one kind, which has the moves of them all.

use crate::board::Cell;
use crate::board::bits::{self, RANK_1, RANK_8, bit};
use crate::game::{Geometry, SKETCHED_KINDS, Sketch};
use crate::piece::{BySide, Kind, Owner, Side};
use crate::position::Position;
use crate::rule::{Promise, Rulebook};

/// Together they say all that a [`Geometry`] does about mate.
const NEEDED: [Promise; 7] = [
    Promise::CheckNeedsAttack,
    Promise::QuietMovesPlain,
    Promise::CapturesPlain,
    Promise::KnownReach,
    Promise::MaterialFalls,
    Promise::FreeFlights,
    Promise::PlainMate,
];

fn family(kind: Kind) -> usize {
    kind.index().min(Kind::ORTHODOX.len())
}

/// How the men travel and attack, if the rules promise enough. It holds for stalemates only with
/// [`Promise::PlainGoals`].
pub fn geometry(book: &Rulebook) -> Option<Box<Geometry>> {
    let (start, army) = (&book.start, &book.army);
    let men_are_plain = start.men().all(|(_, man)| {
        man.owner != Owner::Neutral
            && man.is_royal() == (man.kind == Kind::KING)
            && (man.kind.is_orthodox() || army.is_officer(man.kind))
    });
    let promotes_to_officers = book.promotions.iter().all(|&kind| army.is_officer(kind));
    let rules_are_plain = book.has_usual_frame() && NEEDED.iter().all(|&promise| book.keeps(promise));
    if book.starts_in_check || !(rules_are_plain && men_are_plain && promotes_to_officers) {
        return None;
    }
    let holes = start.holes().words()[0];
    let mut geometry = Box::new(Geometry {
        holes,
        quiet: [[[0; 64]; SKETCHED_KINDS]; 2],
        attacks: [[[0; 64]; SKETCHED_KINDS]; 2],
        promotions: book.promotions.iter().fold(0, |all, &kind| all | 1 << family(kind)),
        rebirth: None,
        kings_capture: BySide([false; 2]),
        orthodox: false,
    });
    let mut kinds: Vec<Kind> = start.men().map(|(_, man)| man.kind).chain(book.promotions.iter().copied()).collect();
    kinds.sort();
    kinds.dedup();
    for (kind, side) in kinds.into_iter().flat_map(|kind| Side::BOTH.map(|side| (kind, side))) {
        for from in 0..64 {
            for way in army.routes(kind, side).listed_ways(Cell::new(from))? {
                let is_usual_stride = || bit(from) & bits::rank(side as usize, 2) != 0 && way.clear.len() == 1;
                if way.prey != way.to
                    || (way.passant && way.mode.moves() && !way.clear.is_empty() && !is_usual_stride())
                {
                    return None;
                }
                let to = |is_possible: bool| if is_possible { bit(way.to.index()) & !holes } else { 0 };
                geometry.quiet[side as usize][family(kind)][from] |= to(way.mode.moves());
                geometry.attacks[side as usize][family(kind)][from] |= to(way.mode.captures());
            }
        }
    }
    Some(geometry)
}

/// The first 64 cells of a position.
pub fn of(position: &Position) -> Sketch {
    let corners = (RANK_1 | RANK_8) & (bits::FILE_A | bits::FILE_H);
    Sketch {
        sides: Side::BOTH.map(|side| position.side(side).words()[0]),
        kinds: std::array::from_fn(|kind| position.by_kind().get(kind).map_or(0, |men| men.words()[0])),
        castling: position.castling().words()[0] & corners,
        passed: position.passage().map_or(0, |passage| passage.crossed().words()[0]),
        turn: position.turn(),
    }
}
