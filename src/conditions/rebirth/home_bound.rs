//! Conditions under which what stands on a man's Circe square decides how it moves.

use super::super::prelude::*;
use super::squares::{Homes, Subject};

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "Immobilio",
        "A man neither moves nor checks while its Circe square is occupied, even by itself. A list of men may follow, \
         to which the rule is then confined.",
        |args| rule(Immobilio { homes: Homes::default(), kinds: args.kinds() }),
    )
    .takes(KINDS)
    .captioned(|args, language| Some(args.keyword(language)))
    .example("Stipulation h#1\nPieces White Kd6 Qe7 Black Kc8\nCondition Immobilio"),
    Entry::new(
        "PowerTransfer",
        "A man walks like the one that stands on its Circe square, if any does. Kings are left out unless \
         RexInclusive follows.",
        |args| rule(PowerTransfer { homes: Homes::default(), royals: args.has("RexInclusive") }),
    )
    .takes(REX_INCLUSIVE)
    .example("Stipulation h#1\nPieces White Ke3 Rf5 Black Kd1 Qf1\nCondition PowerTransfer"),
];

/// The man on another man's Circe square.
fn at_home(homes: &Homes, referee: &Referee, subject: Subject) -> Option<Piece> {
    referee.position.at(homes.home(referee.book, subject, None)?)
}

struct Immobilio {
    homes: Homes,
    kinds: Vec<Kind>,
}

impl Rule for Immobilio {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        self.homes = Homes::of(wiring.book);
        wiring.bans_men();
        wiring.bans_observers(Level::Observer);
        Ok(())
    }

    fn allows_man(&self, referee: &mut Referee, side: Side, cell: Cell) -> bool {
        let man = referee.position.man(cell);
        let exempt = !self.kinds.is_empty() && !self.kinds.contains(&man.kind);
        exempt || at_home(&self.homes, referee, Subject { man, side, cell }).is_none()
    }
}

struct PowerTransfer {
    homes: Homes,
    royals: bool,
}

impl PowerTransfer {
    fn concerns(&self, man: Piece) -> bool {
        self.royals || !man.is_royal()
    }

    /// The man whose walk another takes.
    fn lender(&self, referee: &Referee, subject: Subject) -> Option<Piece> {
        at_home(&self.homes, referee, subject).filter(|_| self.concerns(subject.man))
    }
}

impl Rule for PowerTransfer {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        self.homes = Homes::of(wiring.book);
        wiring.powers(20);
        Ok(())
    }

    fn powers(&self, referee: &mut Referee, side: Side, cell: Cell, powers: &mut Powers) {
        if let Some(lender) = self.lender(referee, Subject { man: referee.position.man(cell), side, cell }) {
            powers.iter_mut().for_each(|power| power.kind = lender.kind);
        }
    }

    fn may_lend_aim(&self, referee: &Referee, side: Side, man: Piece, cell: Cell, target: Cell) -> bool {
        let lender = self.lender(referee, Subject { man, side, cell });
        lender.is_some_and(|lender| referee.aims(side, lender.kind, cell, target))
    }

    fn lending_cells(&self, referee: &Referee, side: Side, cell: Cell, _: Cell) -> Cells {
        let man = referee.position.man(cell);
        let home = self.homes.home(referee.book, Subject { man, side, cell }, None);
        home.filter(|_| self.concerns(man)).into_iter().collect()
    }
}
