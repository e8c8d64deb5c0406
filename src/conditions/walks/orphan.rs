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
         from its first rank too, but neither promotes nor captures en passant. Where a move starts from another \
         square, as under MarsCirce, it borrows there.",
        |_| rule(Borrowers::new()),
    )
    .example("Stipulation h#1.5\nPieces White Kd6 Re4 Black Kf8\nPieces White Oh7"),
    Entry::implied(
        "Friend",
        Implied::ByMan("f"),
        "The man walks like the men of its own side that observe it, and other friends pass such walks on.",
        |_| rule(Borrowers::new()),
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
    fn lent(&self, kind: Kind) -> Kind {
        if kind == Kind::PAWN { self.pawn } else { kind }
    }

    fn lender(&self, side: Side) -> Side {
        if self.from_enemies { !side } else { side }
    }

    /// The wanted kinds whose walks a man of `side` might be lent, in their order.
    fn kinds_on_offer(&self, referee: &Referee, side: Side, is_wanted: impl Fn(Kind) -> bool) -> SmallVec<[Kind; 12]> {
        let position = &referee.position;
        let [orthodox @ .., fairy] = position.by_kind();
        let (lender, own_walks) = (self.lender(side), referee.book.keeps(Promise::OneLender));
        let may_cross = self.from_enemies && !position.of_kind(lender, self.kind).is_empty();
        // A chain of orphans goes from side to side, and another rule may lend any man's walk or an orthodox one.
        let men = if may_cross || !own_walks { position.filled() } else { position.side(lender) };
        let mut kinds = SmallVec::new();
        for (kind, all) in Kind::ORTHODOX.into_iter().zip(orthodox) {
            if (!own_walks || all.meets(men)) && is_wanted(kind) {
                kinds.push(kind);
            }
        }
        for cell in *fairy & men {
            let kind = position.man(cell).kind;
            if !borrows(kind)
                && is_wanted(kind)
                && let Err(place) = kinds.binary_search(&kind)
            {
                kinds.insert(place, kind);
            }
        }
        kinds
    }

    /// Those whose walks would aim from `cell` at `target`.
    #[inline]
    fn aiming_kinds(&self, referee: &Referee, side: Side, cell: Cell, target: Cell) -> SmallVec<[Kind; 12]> {
        self.kinds_on_offer(referee, side, |kind| referee.aims(side, self.lent(kind), cell, target))
    }

    /// The cells of which a move by `side` must change one, if its man on `cell` is to gain this kind's walk.
    fn chain_cells(&self, referee: &Referee, side: Side, cell: Cell, kind: Kind) -> Cells {
        let (position, army) = (&referee.position, &referee.book.army);
        let has_neutrals = !position.neutrals().is_empty();
        let (mut cells, mut seen, mut open) =
            (Cells::NONE, BySide([Cells::NONE; 2]), SmallVec::<[_; 8]>::from_elem((side, cell), 1));
        while let Some((owner, link)) = open.pop() {
            let lender = self.lender(owner);
            for (men, walk) in [(kind, kind), (self.kind, self.lent(kind))] {
                let routes = army.routes(walk, lender);
                let sources = *routes.sources(link);
                cells |= if lender == side || has_neutrals { sources } else { Cells::NONE };
                for man in position.of_kind_among(position.side(lender) & sources, men) {
                    cells |= routes.sensitive(man, link);
                    if men == self.kind && !seen[lender].contains(man) {
                        seen[lender].insert(man);
                        open.push((lender, man));
                    }
                }
            }
        }
        cells
    }

    /// Replaces each power of the borrower's kind by those that are lent where it starts; given a target, by those
    /// that may reach it. For a man that is being asked about already it stays, and leads nowhere.
    fn borrow(&self, referee: &mut Referee, side: Side, cell: Cell, target: Option<Cell>, powers: &mut Powers) {
        referee.unless_asking(cell, |referee| {
            while let Some(index) = powers.iter().position(|power| power.kind == self.kind) {
                let own = powers.remove(index);
                let aim = target.filter(|&target| !referee.position.is_passing(target));
                let aims = |kind| aim.is_none_or(|aim| referee.aims(own.facing, self.lent(kind), own.from, aim));
                for kind in self.kinds_on_offer(referee, side, aims) {
                    let power = Power { kind: self.lent(kind), ..own };
                    if target.is_none_or(|target| referee.may_reach(cell, &power, target))
                        && self.is_lent(referee, side, (cell, own.from), kind, Cells::NONE)
                    {
                        powers.push(power);
                    }
                }
            }
            true
        });
    }

    /// [`Borrower::has_source`], with the man of `cell` on the `start` of its move.
    #[inline]
    fn is_lent(
        &self,
        referee: &mut Referee,
        side: Side,
        (cell, start): (Cell, Cell),
        kind: Kind,
        chain: Cells,
    ) -> bool {
        if start == cell {
            return self.has_source(referee, side, cell, kind, chain);
        }
        referee.supposing(|referee| {
            referee.position.shift(cell, start, Reason::Silent);
            referee.while_asking(start, |referee| self.has_source(referee, side, start, kind, chain))
        })
    }

    /// Whether a chain of observations by this walk leads from a man of its kind to `cell`.
    fn has_source(&self, referee: &mut Referee, side: Side, cell: Cell, kind: Kind, chain: Cells) -> bool {
        let (lender, chain) = (self.lender(side), chain | cell.into());
        let (book, position) = (referee.book, &referee.position);
        let near = |kind: Kind| {
            let anywhere = book.starts_elsewhere || position.is_passing(cell);
            if anywhere { Cells::ALL } else { *book.army.routes(kind, lender).sources(cell) }
        };
        let sources = if book.keeps(Promise::OneLender) {
            position.of_kind_among(position.side(lender) & near(kind), kind)
        } else {
            position.side(lender) - borrowers(position, lender)
        };
        let links = position.of_kind_among((position.side(lender) & near(self.lent(kind))) - chain, self.kind);
        referee.any_sight(lender, sources, cell, Level::Observer, |_, sight| sight.kind == kind)
            // There can be as many chains as orders of the links.
            || !referee.is_late() && links.into_iter().any(|link| {
                bare_powers(referee, lender, link, cell).into_iter().any(|own| {
                    // Another rule may have given it the walk outright.
                    let passes_on = own.kind == self.kind;
                    let power = if passes_on { Power { kind: self.lent(kind), ..own } } else { own };
                    (passes_on || own.kind == kind)
                        && referee.would_observe(lender, link, &power, cell, Level::Observer)
                        && (!passes_on || self.is_lent(referee, lender, (link, own.from), kind, chain))
                })
            })
    }
}

/// The powers with which the other rules let the borrower on `cell` capture, before it has borrowed any.
#[inline]
fn bare_powers(referee: &mut Referee, side: Side, cell: Cell, target: Cell) -> Powers {
    let mut powers = Powers::new();
    if referee.book.keeps(Promise::OneLender) {
        powers.push(referee.own_power(side, cell));
    } else {
        referee.while_asking(cell, |referee| referee.powers_against(Level::Observer, side, cell, target, &mut powers));
        powers.retain(|power| power.mode.captures() && power.from != target);
    }
    powers
}

/// The rule of orphans and friends alike, so that together they count as one lender.
struct Borrowers([Borrower; 2]);

impl Borrowers {
    fn new() -> Borrowers {
        let [orphan, friend] = *BORROWERS;
        Borrowers([(orphan, true), (friend, false)].map(|(kind, from_enemies)| Borrower {
            kind,
            from_enemies,
            pawn: Kind::PAWN,
        }))
    }

    #[inline]
    fn of(&self, man: Piece) -> Option<&Borrower> {
        self.0.iter().find(|borrower| borrower.kind == man.kind)
    }

    #[inline]
    fn borrow(&self, referee: &mut Referee, side: Side, cell: Cell, target: Option<Cell>, powers: &mut Powers) {
        for borrower in &self.0 {
            if powers.iter().any(|power| power.kind == borrower.kind) {
                borrower.borrow(referee, side, cell, target, powers);
            }
        }
    }
}

impl Rule for Borrowers {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        // Of a problem with both men, the first rule does it all.
        if wiring.claim("what orphans and friends borrow".to_owned()).is_err() {
            return Ok(());
        }
        let ahead = Step::new(0, 1);
        let double = Walk::Ride(crate::piece::Line::straight(&[ahead], 2)).within(Zone::Ranks(1..=1));
        let walk = (Walk::leaper(&[ahead]) + double).capturing_as(Walk::leaper(&[Step::new(-1, 1), Step::new(1, 1)]));
        let species = Species::new("", "orphan as a pawn", walk, Class::Inert);
        self.0[0].pawn = wiring.book.army.enlist(species).map_err(|error| Refusal(error.to_string()))?;
        // Every other rule may lend or narrow the walk that this one fills in, or have it start elsewhere.
        wiring.powers(210);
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

    #[inline]
    fn may_lend_aim(&self, referee: &Referee, side: Side, man: Piece, cell: Cell, target: Cell) -> bool {
        self.of(man).is_some_and(|borrower| !borrower.aiming_kinds(referee, side, cell, target).is_empty())
    }

    fn lending_cells(&self, referee: &Referee, side: Side, cell: Cell, target: Cell) -> Cells {
        let Some(borrower) = self.of(referee.position.man(cell)) else { return Cells::NONE };
        let kinds = borrower.aiming_kinds(referee, side, cell, target);
        if !(kinds.is_empty() || referee.sights_are_plain()) {
            return Cells::ALL;
        }
        let cells_for = |kind: Kind| {
            let power = Power { kind: borrower.lent(kind), ..referee.own_power(side, cell) };
            match referee.may_reach(cell, &power, target) {
                true => borrower.chain_cells(referee, side, cell, kind),
                false => referee.book.army.routes(power.kind, side).sensitive(cell, target),
            }
        };
        kinds.into_iter().fold(Cells::NONE, |all, kind| all | cells_for(kind))
    }
}
