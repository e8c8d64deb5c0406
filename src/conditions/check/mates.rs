//! Conditions on what counts as mate.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "MAFF",
        "A side is mated or stalemated when its king has exactly one legal move, and no other man has any.",
        |_| rule(Ending { test: one_flight, only_denies: false }),
    )
    .example("Stipulation h#1.5\nPieces White Kb6 Rb3 Black Ka4\nCondition MAFF"),
    Entry::new(
        "OWU",
        "A side is mated or stalemated only if exactly one enemy man stands in its king's field.",
        |_| rule(Ending { test: one_intruder, only_denies: true }),
    )
    .example("Stipulation #1\nPieces White Kb6 Qh7 Black Ka8\nCondition OWU"),
    Entry::new("AMU", "A move mates only if the mover was attacked exactly once before it.", |_| {
        rule(Ending { test: attacked_once, only_denies: true })
    })
    .example("Stipulation h#1.5\nPieces White Kf8 Rg3 Black Kh7 Qe1\nCondition AMU"),
];

struct Ending {
    test: fn(&mut Referee, bool) -> Option<bool>,
    /// It calls nothing mate that is not so without it.
    only_denies: bool,
}

fn one_flight(referee: &mut Referee, mate: bool) -> Option<bool> {
    let side = referee.position.turn();
    let king = referee.position.king(side)?;
    let is_only_flight = |referee: &mut Referee, moves: &mut Vec<Move>| {
        referee.generate_unselected(side, moves);
        // Two flights mostly settle it, so the king's moves come first.
        moves.sort_unstable_by_key(|mv| mv.from != king);
        let mut legal = moves.iter().filter(|mv| referee.is_legal(mv));
        legal.next().is_some_and(|mv| mv.from == king) && legal.next().is_none()
    };
    Some(referee.in_check(side) == mate && referee.with_list(is_only_flight))
}

fn one_intruder(referee: &mut Referee, _: bool) -> Option<bool> {
    let side = referee.position.turn();
    let king = referee.position.king(side)?;
    let intruders = referee.with_list(|referee, moves| {
        referee.moves_of(side, king, moves);
        moves.iter().filter(|mv| mv.victim.is_some()).count()
    });
    (intruders != 1).then_some(false)
}

fn attacked_once(referee: &mut Referee, mate: bool) -> Option<bool> {
    let side = referee.position.turn();
    if !mate || !referee.in_check(side) {
        return None;
    }
    // Without a mover, as where a side has mated itself, the rule has nothing to ask.
    let from = referee.record().from?;
    let attackers = referee.before_last_move(|before| before.observers(side, from, Level::Observation).len());
    (attackers != 1).then_some(false)
}

impl Rule for Ending {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.defines_ending();
        // Each of these mates is a check.
        wiring.promises(&[Promise::MateNeedsCheck]);
        if self.only_denies {
            wiring.promises(&[Promise::MateNeedsStandstill]);
        }
        Ok(())
    }

    fn ending(&self, referee: &mut Referee, mate: bool) -> Option<bool> {
        (self.test)(referee, mate)
    }
}
