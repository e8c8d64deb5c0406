//! Orphans and friends, which have no walk of their own.

use super::super::prelude::*;
use crate::piece::{Class, Species, Walk, Zone};
use smallvec::SmallVec;
use std::sync::LazyLock;

pub const ENTRIES: &[Entry] = &[
    Entry::implied(
        "Orphan",
        Implied::ByMan("o"),
        "The man walks like the enemies that observe it, and an enemy orphan passes such walks on. As a pawn it moves \
         from its first rank too, but neither promotes nor captures en passant.",
        |_| rule(Borrower::new("o", true)),
    )
    .example("Stipulation h#1.5\nPieces White Kd6 Re4 Black Kf8\nPieces White Oh7"),
    Entry::implied(
        "Friend",
        Implied::ByMan("f"),
        "The man walks like the men of its own side that observe it, and other friends pass such walks on.",
        |_| rule(Borrower::new("f", false)),
    )
    .example("Stipulation #1\nPieces White Kf3 Bf1 Black Kh1\nPieces White Ff2"),
];

static BORROWERS: LazyLock<[Kind; 2]> = LazyLock::new(|| ["o", "f"].map(Kind::built_in));

/// Whether a kind has no walk but what it borrows where it stands.
pub fn borrows(kind: Kind) -> bool {
    BORROWERS.contains(&kind)
}

/// Where a side's orphans and friends stand.
pub fn borrowers(position: &Position, side: Side) -> Cells {
    BORROWERS.iter().fold(Cells::NONE, |cells, &kind| cells | position.of_kind(side, kind))
}

struct Borrower {
    kind: Kind,
    from_enemies: bool,
    /// The walk that a pawn lends.
    pawn: Kind,
}

impl Borrower {
    fn new(code: &str, from_enemies: bool) -> Borrower {
        Borrower { kind: Kind::built_in(code), from_enemies, pawn: Kind::PAWN }
    }

    fn lent(&self, kind: Kind) -> Kind {
        if kind == Kind::PAWN { self.pawn } else { kind }
    }

    /// The kinds on the board but the borrower's own, in their order.
    fn other_kinds(&self, position: &Position) -> SmallVec<[Kind; 12]> {
        let [orthodox @ .., fairy] = position.by_kind();
        let mut kinds = SmallVec::new();
        Kind::ORTHODOX
            .into_iter()
            .zip(orthodox)
            .filter(|(_, men)| !men.is_empty())
            .for_each(|(kind, _)| kinds.push(kind));
        for kind in fairy.into_iter().map(|cell| position.man(cell).kind).filter(|&kind| kind != self.kind) {
            if let Err(place) = kinds.binary_search(&kind) {
                kinds.insert(place, kind);
            }
        }
        kinds
    }

    /// Replaces the borrower's own power by those that it is lent; given a target, by those that may reach it.
    fn borrow(&self, referee: &mut Referee, side: Side, cell: Cell, target: Option<Cell>, powers: &mut Powers) {
        let Some(index) = powers.iter().position(|power| power.kind == self.kind) else { return };
        let own = powers.remove(index);
        for kind in self.other_kinds(&referee.position) {
            let power = Power { kind: self.lent(kind), ..own };
            if target.is_none_or(|target| referee.may_reach(cell, &power, target))
                && referee.unless_asking(cell, |referee| self.has_source(referee, side, cell, kind, Cells::NONE))
            {
                powers.push(power);
            }
        }
    }

    /// Whether a chain of observations by this walk leads from a man of its kind to `cell`.
    fn has_source(&self, referee: &mut Referee, side: Side, cell: Cell, kind: Kind, chain: Cells) -> bool {
        let lender = if self.from_enemies { !side } else { side };
        let observes = |referee: &mut Referee, from: Cell, kind: Kind| {
            referee.would_observe(
                lender,
                from,
                &Power { from, kind, facing: lender, mode: Mode::Capture },
                cell,
                Level::Observer,
            )
        };
        let chain = chain | cell.into();
        let near = |kind: Kind| {
            if referee.position.is_passing(cell) {
                Cells::ALL
            } else {
                *referee.book.army.routes(kind, lender).sources(cell)
            }
        };
        let sources = if referee.book.keeps(Promise::OneLender) {
            referee.position.of_kind(lender, kind) & near(kind)
        } else {
            referee.position.side(lender) - borrowers(&referee.position, lender)
        };
        let links = (referee.position.of_kind(lender, self.kind) & near(self.lent(kind))) - chain;
        referee.any_sight(lender, sources, cell, Level::Observer, |_, sight| sight.kind == kind)
            || links.into_iter().any(|link| {
                observes(referee, link, self.lent(kind)) && self.has_source(referee, lender, link, kind, chain)
            })
    }
}

impl Rule for Borrower {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        if self.from_enemies {
            let ahead = Step::new(0, 1);
            let double = Walk::Ride(crate::piece::Line::straight(&[ahead], 2)).within(Zone::Ranks(1..=1));
            let walk =
                (Walk::leaper(&[ahead]) + double).capturing_as(Walk::leaper(&[Step::new(-1, 1), Step::new(1, 1)]));
            let species = Species::new("", "orphan as a pawn", walk, Class::Inert);
            self.pawn = wiring.book.army.enlist(species).map_err(|error| Refusal(error.to_string()))?;
        }
        // A rule of lower rank may lend or narrow the walk that this one fills in.
        wiring.powers(160);
        Ok(())
    }

    fn powers(&self, referee: &mut Referee, side: Side, cell: Cell, powers: &mut Powers) {
        self.borrow(referee, side, cell, None, powers);
    }

    fn powers_against(&self, referee: &mut Referee, side: Side, cell: Cell, target: Cell, powers: &mut Powers) {
        self.borrow(referee, side, cell, Some(target), powers);
    }

    fn borrowers(&self, referee: &Referee, _: Side) -> Cells {
        referee.position.by_kind()[Kind::ORTHODOX.len()]
    }

    fn may_lend_aim(&self, _: &Referee, _: Side, man: Piece, _: Cell, _: Cell) -> bool {
        borrows(man.kind)
    }
}
