//! Madrasi and its kin.

use super::super::prelude::*;
use super::super::walks::{borrowers, borrows};
use crate::rule::Paralysers;

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "Madrasi",
        "A man observed by an enemy of its own kind is paralysed: it neither moves nor checks, but still paralyses. \
         Kings are left out unless RexInclusive follows.",
        |args| rule(alike(args)),
    )
    .takes(REX_INCLUSIVE)
    .example("Stipulation h#1.5\nPieces White Kg4 Qg5 Se7 Black Kh7 Qf7 Rd7\nCondition Madrasi"),
    Entry::new(
        "EiffelChess",
        "As Madrasi, but a pawn paralyses a knight, a knight a bishop, a bishop a rook, a rook a queen and a queen a \
         pawn. A royal man of these kinds is paralysed too.",
        |_| rule(eiffel()),
    )
    .example("Stipulation h+1\nPieces White Ka3 Ra2 Sc3 Black Ka1 Pb2 Pc2\nCondition EiffelChess"),
    Entry::new(
        "Isardam",
        "No move may leave a man observed by an enemy of its own kind, and a capture of the king that would do so \
         gives no check. With TypeB it does give check. Kings are left out unless RexInclusive follows.",
        |args| rule(Isardam { pairs: alike(args), spares_kings: args.one_of(&["TypeA", "TypeB"])? != Some("TypeB") }),
    )
    .takes(&[Param::Word("TypeA"), Param::Word("TypeB"), Param::Word("RexInclusive")])
    .example("Stipulation h#1\nPieces White Ke7 Rd8 Sd4 Black Kg8 Rh7 Sg7\nCondition Isardam"),
    Entry::new("Leffie", "As Isardam, for the pairs that would paralyse in EiffelChess.", |_| {
        rule(Isardam { pairs: eiffel(), spares_kings: true })
    })
    .example("Stipulation h#1.5\nPieces White Kd3 Qf8 Black Kb1 Pd2\nCondition Leffie"),
];

fn alike(args: &Args) -> Madrasi {
    Madrasi(Paralysers::Alike { royals: args.has("RexInclusive") })
}

fn eiffel() -> Madrasi {
    let cycle = [Kind::QUEEN, Kind::PAWN, Kind::KNIGHT, Kind::BISHOP, Kind::ROOK, Kind::QUEEN];
    Madrasi(Paralysers::Listed(cycle.windows(2).map(|pair| (pair[1], pair[0])).collect()))
}

/// A man counts as the kind whose walk it has, but an orphan or a friend stays what it is.
fn is_observed_by(referee: &mut Referee, side: Side, kind: Kind, cell: Cell) -> bool {
    if borrows(kind) {
        return referee.any_sight(side, referee.position.of_kind(side, kind), cell, Level::Geometry, |_, _| true);
    }
    let borrowers = if referee.book.lends_powers() { borrowers(&referee.position, side) } else { Cells::NONE };
    if borrowers.is_empty() {
        return referee.is_observed_as(side, kind, cell, Level::Geometry);
    }
    referee
        .any_sight(side, referee.position.side(side) - borrowers, cell, Level::Geometry, |_, sight| sight.kind == kind)
}

struct Madrasi(Paralysers);

impl Rule for Madrasi {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.bans_men();
        wiring.bans_observers(Level::Observer);
        if self.0 != (Paralysers::Alike { royals: true }) {
            wiring.promises(&[Promise::FreeFlights]);
        }
        wiring.amounts_to(vec![Law::Paralysis(self.0.clone())]);
        Ok(())
    }

    fn allows_man(&self, referee: &mut Referee, side: Side, cell: Cell) -> bool {
        let man = referee.position.man(cell);
        let paralyser = self.0.of(man.kind, man.is_royal());
        !paralyser.is_some_and(|kind| is_observed_by(referee, !side, kind, cell))
    }
}

struct Isardam {
    pairs: Madrasi,
    spares_kings: bool,
}

impl Rule for Isardam {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.judges(false);
        if self.spares_kings {
            wiring.plays_sights(Level::Observation);
        }
        let paralysers = self.pairs.0.clone();
        wiring.amounts_to(vec![Law::ParalysisBanned { paralysers, spares_kings: self.spares_kings }]);
        Ok(())
    }

    fn legal(&self, referee: &mut Referee, _: Side) -> bool {
        Side::BOTH
            .into_iter()
            .all(|side| referee.position.side(side).into_iter().all(|cell| self.pairs.allows_man(referee, side, cell)))
    }
}
