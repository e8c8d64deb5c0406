//! Which moves may let the other side mate at once.
//!
//! While the king stays, the flights that no enemy man could guard along any line stay too, but for one that the
//! move fills. The reply must close the rest, and bring a check. That assumes [`NEEDED`].

use super::faces::Faces;
use super::flights::Flights;
use super::lines::threads;
use crate::board::{Cell, Cells};
use crate::piece::{Side, Way};
use crate::rule::{Judged, Move, Promise, Referee, retain_from};

const NEEDED: [Promise; 5] = [
    Promise::CheckNeedsAttack,
    Promise::MateNeedsStandstill,
    Promise::FreeFlights,
    Promise::QuietMovesKnown,
    Promise::CapturesKnown,
];

/// A known move can allow a mate only if it leaves one of the `men`'s cells, or ends on one of the `cells`.
struct Openings {
    men: Cells,
    cells: Cells,
}

/// Appends the moves of the side to move, less some after which no reply mates. `None`, with nothing appended,
/// if the rules or the position do not allow that.
pub fn append(referee: &mut Referee, moves: &mut Vec<Move>) -> Option<()> {
    let (book, position, first) = (referee.book, &referee.position, moves.len());
    let side = position.turn();
    let neutrals = position.side(side) & position.side(!side);
    let men_are_usual = position.royals(side).len() == 1 && !position.all_royals().meets(neutrals);
    let replies_are_walks = position.hand(!side).is_empty() && !(referee.has_castling(!side) || book.adds_pairs());
    // The flights of a side that must check are not free, whatever is promised of the other's.
    let rules_suit = NEEDED.iter().all(|&promise| book.keeps(promise)) && book.checking_side.is_none();
    if !(rules_suit && referee.walks_plainly() && men_are_usual && replies_are_walks) {
        return None;
    }
    let king = position.king(side)?;
    let Openings { men, cells } = referee.with_turn(!side, |referee| Openings::for_mate(referee, king))?;
    let wanted = |from: Option<Cell>| if from.is_some_and(|from| men.contains(from)) { Cells::ALL } else { cells };
    referee.generate_onto(Judged::Known, |_, from| wanted(from), |_| Cells::NONE, moves);
    retain_from(moves, first, |mv| {
        wanted(Some(mv.from)).contains(mv.to) || mv.strays() || referee.known_mover(mv).is_none()
    });
    Some(())
}

/// The cells on which the man on `cell` attacks whatever else stands on the board.
fn surely_attacked(referee: &Referee, side: Side, cell: Cell) -> Cells {
    let ways = referee.book.army.routes(referee.position.man(cell).kind, side).ways(cell);
    let is_sure = |way: &&Way| way.mode.captures() && (way.clear | way.hurdles).is_empty() && way.prey == way.to;
    ways.filter(is_sure).map(|way| way.to).collect()
}

impl Openings {
    /// Those for a mate by the side to move, were its opponent to move first. `None` if any move might do.
    fn for_mate(referee: &Referee, king: Cell) -> Option<Openings> {
        let (book, position, side) = (referee.book, &referee.position, referee.position.turn());
        let no_attack_stands = book.keeps(Promise::AttackIsCheck) && !(book.self_check_allowed || book.royals_mortal);
        let needs_new_attack = no_attack_stands && book.keeps(Promise::MateNeedsCheck);
        let sensitive = if needs_new_attack { threads(referee, side, king) } else { Cells::ALL };
        let (flights, neutrals) = (Flights::on_open_lines(referee, king), position.side(side) & position.side(!side));
        let mut openings = Openings { men: neutrals | king.into(), cells: Cells::NONE };
        for man in position.side(side) {
            let (kind, is_royal) = (position.man(man).kind, position.man(man).is_royal());
            let faces = Faces::of(book, kind, side);
            let unknown = book.promotion_cells_of(kind, side) | book.fates(side, position.man(man), Cells::ALL).unknown;
            let checking = faces.either(|routes| *routes.sources(king)) | sensitive | unknown;
            let barred = if is_royal && no_attack_stands {
                surely_attacked(referee, !side, king) - unknown
            } else {
                Cells::NONE
            };
            let (open, walls) = (flights.left_by(man), (position.side(side) - man.into()) | position.holes());
            for way in book.army.routes(kind, side).listed_ways(man)? {
                let may_check = checking.contains(way.to) || sensitive.contains(man) || way.may_stray();
                if !may_check || way.clear.meets(walls) || way.to == king || barred.contains(way.to) {
                    continue;
                }
                let hazards = if is_royal { book.hazards(way.to.into()) } else { Cells::NONE };
                let closed = faces.field(way.to) | way.to.into() | hazards;
                let left = if unknown.contains(way.to) { Cells::NONE } else { open - closed };
                openings.allow(
                    left,
                    (way.clear & position.side(!side)) - neutrals,
                    (walls - neutrals) & way.to.into(),
                )?;
            }
        }
        Some(openings)
    }

    /// Notes the moves that would make a reply possible and a mate. They must fill the `flights`, take the
    /// `obstacles` out of its way, and capture the replying side's own man on its `landing`.
    fn allow(&mut self, flights: Cells, obstacles: Cells, landing: Cells) -> Option<()> {
        match (obstacles.len(), (flights | landing).len()) {
            (0, 0) => return None,
            (0, 1) => self.cells |= flights | landing,
            (1, 0 | 1) => self.men |= obstacles,
            _ => {}
        }
        Some(())
    }
}
