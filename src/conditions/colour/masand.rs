//! Conditions under which a check or a mate makes men change sides.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "Masand",
        "When a man gives check by its own move, all the men that it observes change sides, kings excepted.",
        |args| rule(Masand { any_checker: args.beside("MasandGeneralised").is_some() }),
    )
    .captioned(|args, language| args.echo_unless("MasandGeneralised", language))
    .example("Stipulation h#1\nPieces White Kc3 Rb5 Black Ka2 Sa8\nCondition Masand"),
    Entry::alias(
        "MasandGeneralised",
        "As Masand, for every man that gives check, whether it moved or not. Such men act in turn, rank by rank from \
         a1 to h8, each if it gives check when its turn comes. No man changes twice.",
        &[("Masand", &[])],
    )
    .captioned(Args::echo)
    .example("Stipulation #1\nPieces White Kg6 Qa4 Black Kb1 Qa3 Sb4\nCondition MasandGeneralised"),
    Entry::new(
        "#C",
        "When a move mates, the men that give check change sides and play goes on, unless that would leave the \
         mover's own king in check.",
        |_| rule(MateChangesColour),
    )
    .example("Stipulation h#1.5\nPieces White Kg4 Re2 Bf2 Black Kh2 Qg2 Rd2 Bf3\nCondition #C"),
];

fn checkers(play: &mut Play) -> Cells {
    let side = play.side;
    let Some(king) = play.position().king(!side) else { return Cells::NONE };
    play.referee.observers(side, king, Level::Observation)
}

struct Masand {
    any_checker: bool,
}

impl Masand {
    fn turn_observed(&self, referee: &mut Referee, side: Side, mover: Cells) {
        let Some(king) = referee.position.king(!side).filter(|_| referee.in_check(!side)) else { return };
        let mut unchanged = referee.position.filled() - referee.position.all_royals();
        for checker in if self.any_checker { referee.position.filled() } else { mover } {
            let is_ours = referee.position.side(side).contains(checker);
            if !is_ours || !referee.observes(side, checker, king, Level::Observation) {
                continue;
            }
            for cell in unchanged {
                if referee.observes(side, checker, cell, Level::Observation) {
                    referee.position.recolour(cell, Reason::Aside);
                    unchanged.remove(cell);
                }
            }
        }
    }
}

impl Rule for Masand {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.effect(Stage::Aftermath, 80, Trigger::Always);
        wiring.promises(&[Promise::OnlyVictimsTravel, Promise::OnlyChecksAct]);
        if !self.any_checker {
            wiring.amounts_to(vec![Law::ChecksTurn]);
        }
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        let (side, mover) = (play.side, play.mover().map_or(Cells::NONE, |(cell, _)| cell.into()));
        if play.guard != Guard::Regicide {
            self.turn_observed(play.referee, side, mover);
        } else if play.victim.is_some_and(|victim| !victim.is_royal()) {
            // Whether a man is observed may depend on all that its capture would leave, as under Isardam.
            play.referee.observe_within_trial(|referee| self.turn_observed(referee, side, mover));
        }
        true
    }

    /// No man changes sides unless the mover itself aims at the king.
    fn foresee(&self, referee: &Referee, mv: &Move, kind: Kind) -> Option<Kind> {
        (!self.any_checker && !referee.may_check_from(kind, mv.to, mv)).then_some(kind)
    }
}

struct MateChangesColour;

impl Rule for MateChangesColour {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.effect(Stage::Settle, 40, Trigger::Always);
        // Only men that give check change sides, and they do so where they stand.
        wiring.promises(&[Promise::OnlyVictimsTravel, Promise::OnlyChecksAct]);
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        let side = play.side;
        let is_mate = |referee: &mut Referee| {
            referee.position.set_turn(!side);
            !referee.in_check(side) && referee.has_ended(true)
        };
        if play.guard != Guard::Regicide && !play.referee.holds(Latch::MATE_TEST) && play.referee.supposing(is_mate) {
            let mark = play.position().mark();
            (checkers(play) - play.position().all_royals())
                .into_iter()
                .for_each(|cell| play.position().recolour(cell, Reason::Aside));
            if play.referee.in_check(side) {
                play.position().undo(&mark);
            }
        }
        true
    }
}
