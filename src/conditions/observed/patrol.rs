//! Conditions under which a man needs an observer, or must have none, in order to move or capture.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "Patrouille",
        "A man captures and checks only while one of its own side observes it. As an attribute, Patrol does this for \
         one man.",
        |args| rule(Needs { bearers: (!args.named).then_some(Attrs::PATROL), ..Needs::FRIEND }),
    )
    .or_attribute(Attrs::PATROL)
    .example("Stipulation h#1\nPieces White Kd6 Rd7 Black Kf8\nCondition Patrouille"),
    Entry::new("UltraPatrol", "A man moves, captures and checks only while one of its own side observes it.", |_| {
        rule(Needs { to_move: true, ..Needs::FRIEND })
    })
    .example("Stipulation h#1.5\nPieces White Kd4 Sd5 Black Ka4 Rh4\nCondition UltraPatrol"),
    Entry::new("Lortap", "A man captures and checks only while none of its own side observes it.", |_| {
        rule(Needs { observed: false, ..Needs::FRIEND })
    })
    .example("Stipulation h#1\nPieces White Kc6 Qc4 Qh4 Black Kf1\nCondition Lortap"),
    Entry::new("ProvocationChess", "A man captures and checks only while an enemy observes it.", |_| {
        rule(Needs { by_friend: false, ..Needs::FRIEND })
    })
    .example("Stipulation h#1.5\nPieces White Kf1 Qf6 Black Kh3 Qf2\nCondition ProvocationChess"),
    Entry::new(
        "FunctionaryChess",
        "A man moves, captures and checks only while an enemy observes it. As an attribute, Functionary does this for \
         one man.",
        |args| {
            rule(Needs {
                bearers: (!args.named).then_some(Attrs::FUNCTIONARY),
                by_friend: false,
                to_move: true,
                observed: true,
            })
        },
    )
    .or_attribute(Attrs::FUNCTIONARY)
    .example("Stipulation h#2\nPieces White Kf4 Rh3 Bg4 Black Kh1 Qg2 Sf3 Ph6\nCondition FunctionaryChess"),
];

struct Needs {
    /// The attribute of the men concerned, unless all are.
    bearers: Option<Attrs>,
    by_friend: bool,
    observed: bool,
    /// Whether it is needed for any move, not only for a capture.
    to_move: bool,
}

impl Needs {
    const FRIEND: Needs = Needs { bearers: None, by_friend: true, observed: true, to_move: false };
}

impl Rule for Needs {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        if self.to_move {
            wiring.bans_men();
        } else {
            wiring.bans_captures(30);
        }
        wiring.bans_observers(Level::Observation);
        if self.by_friend && !self.to_move && self.bearers.is_none() {
            wiring.amounts_to(vec![Law::CapturersWatched { guarded: self.observed }]);
        }
        Ok(())
    }

    fn allows_man(&self, referee: &mut Referee, side: Side, cell: Cell) -> bool {
        self.bearers.is_some_and(|attrs| !referee.position.man(cell).is(attrs))
            || referee.is_observed(if self.by_friend { side } else { !side }, cell, Level::Observer) == self.observed
    }

    fn allows_move(&self, referee: &mut Referee, side: Side, mv: &Move) -> bool {
        mv.victim.is_none() || self.allows_man(referee, side, mv.from)
    }
}
