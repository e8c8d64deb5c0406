//! The general game's rules as a guide reads them. All fairy men count as one kind, which has the moves of them all.

use crate::board::Cell;
use crate::board::bits::bit;
use crate::game::{Detour, Geometry, SKETCHED_KINDS};
use crate::piece::{BySide, Kind, Owner, Side};
use crate::position::Event;
use crate::rule::{Castling, Incident, Promise, Rulebook};
use std::collections::BTreeSet;

/// Together they say all that a [`Geometry`] does about mate.
const NEEDED: [Promise; 4] =
    [Promise::CheckNeedsAttack, Promise::JourneysCharted, Promise::FreeFlights, Promise::PlainMate];

fn family(kind: Kind) -> usize {
    kind.index().min(Kind::ORTHODOX.len())
}

/// Whether kings are safe from capture, and castle as usual or not at all, on the usual board.
fn has_usual_kings(book: &Rulebook) -> bool {
    book.board().is_standard()
        && (book.castlings.is_empty() || book.castlings == Castling::orthodox(book.board()))
        && !(book.royals_mortal || book.self_check_allowed || book.starts_in_check || book.castles_onto_partner)
}

/// How the men travel and attack, if the rules promise enough. It holds for stalemates only with
/// [`Promise::PlainGoals`].
pub fn geometry(book: &Rulebook) -> Option<Box<Geometry>> {
    let (start, army) = (&book.start, &book.army);
    let men_are_plain =
        start.men().all(|(_, man)| man.owner != Owner::Neutral && man.is_royal() == (man.kind == Kind::KING));
    let promotes_to_officers = book.promotions.iter().all(|&kind| army.is_officer(kind));
    let rules_are_plain = NEEDED.iter().all(|&promise| book.keeps(promise)) && has_usual_kings(book);
    if !(rules_are_plain && men_are_plain && promotes_to_officers) {
        return None;
    }
    let mut kinds = start.men().map(|(_, man)| man.kind).chain(book.promotions.iter().copied()).collect();
    let holes = start.holes().words()[0];
    let mut geometry = Box::new(Geometry {
        holes,
        quiet: [[[0; 64]; SKETCHED_KINDS]; 2],
        attacks: [[[0; 64]; SKETCHED_KINDS]; 2],
        promotions: book.promotions.iter().fold(0, |all, &kind| all | 1 << family(kind)),
        promotion_cells: book.promotion_cells.0.map(|cells| cells.words()[0]),
        detours: detours(book, &mut kinds)?,
        kings_capture: BySide([false; 2]),
        orthodox: false,
    });
    kinds.iter().all(|&kind| kind == Kind::KING || !army.is_king(kind)).then_some(())?;
    for (kind, side) in kinds.into_iter().flat_map(|kind| Side::BOTH.map(|side| (kind, side))) {
        for from in 0..64 {
            for way in army.routes(kind, side).listed_ways(Cell::new(from))? {
                (way.prey == way.to).then_some(())?;
                let to = |is_possible: bool| if is_possible { bit(way.to.index()) & !holes } else { 0 };
                // A man counts as having been where he can be captured en passant.
                let crossed = if way.passant && way.mode.moves() { way.clear.words()[0] } else { 0 };
                geometry.quiet[side as usize][family(kind)][from] |= to(way.mode.moves()) | crossed;
                geometry.attacks[side as usize][family(kind)][from] |= to(way.mode.captures());
            }
        }
    }
    Some(geometry)
}

/// The detours of men of these kinds, to which it adds those that they may become. The promotion of a fairy pawn
/// counts as one. `None` if that meets a rule's detours, if two rules have a say after one event, or if a king
/// changes or is made.
fn detours(book: &Rulebook, kinds: &mut BTreeSet<Kind>) -> Option<Vec<Detour>> {
    let (known, mut found): (Vec<Kind>, _) = (kinds.iter().copied().collect(), Vec::new());
    let has_fairy_pawns = known.iter().any(|&kind| kind != Kind::PAWN && book.army.is_pawn(kind));
    for event in Event::ALL {
        let mut rules = book.detouring(event);
        let (rule, promotes) = (rules.next(), has_fairy_pawns && event != Event::Falls);
        (rules.next().is_none() && !(has_fairy_pawns && rule.is_some())).then_some(())?;
        if rule.is_none() && !promotes {
            continue;
        }
        for (kind, side) in known.iter().flat_map(|&kind| Side::BOTH.map(|side| (kind, side))) {
            for cell in book.board().cells() {
                let mut ends = match rule {
                    Some(rule) => rule.detours(book, Incident { event, side, kind, cell }),
                    None if book.promotes(kind, side, cell) => {
                        book.promotions.iter().map(|&heir| (heir, cell)).collect()
                    }
                    None => Vec::new(),
                };
                // Another of his family may have a detour from here.
                ends.extend((ends.is_empty() && event != Event::Falls).then_some((kind, cell)));
                for (heir, end) in ends {
                    ((heir == Kind::KING) == (kind == Kind::KING)).then_some(())?;
                    kinds.insert(heir);
                    let (from, to) = ((family(kind), cell.index()), (family(heir), end.index()));
                    found.push(Detour { event, side: side as usize, from, to });
                }
            }
        }
    }
    if kinds.len() > known.len() { detours(book, kinds) } else { Some(found) }
}
