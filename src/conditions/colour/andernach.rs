//! Andernach Chess and its kin: the mover changes sides.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[
    Entry::new("AndernachChess", "A man that captures changes sides, unless it is a king.", |_| {
        rule(Turncoat {
            law: Some(Law::CapturersTurn),
            why: Reason::Transform,
            trigger: Trigger::Capture,
            turns: |_| true,
        })
    })
    .example("Stipulation #1\nPieces White Kf3 Qh3 Pa7 Black Kg1 Rh2 Sa8\nCondition AndernachChess"),
    Entry::new("AntiAndernachChess", "A man that moves without capturing changes sides, unless it is a king.", |_| {
        rule(Turncoat {
            law: Some(Law::QuietMoversTurn),
            why: Reason::Transform,
            trigger: Trigger::Always,
            turns: |play| play.victim.is_none(),
        })
    })
    .example("Stipulation h#1.5\nPieces White Ke8 Qa5 Black Kc8 Qa1 Qb6\nCondition AntiAndernachChess"),
    Entry::new("Tibet", "A black man that captures a man of another kind turns white, unless it is a king.", |_| {
        rule(Turncoat {
            law: None,
            why: Reason::Transform,
            trigger: Trigger::Capture,
            turns: |play| play.side == Side::Black && takes_another_kind(play),
        })
    })
    .captioned(|args, language| args.echo_unless("DoubleTibet", language))
    .example("Stipulation h#1.5\nPieces White Kf3 Be2 Black Kh3 Qf1 Pg2\nCondition Tibet"),
    Entry::new("DoubleTibet", "A man that captures a man of another kind changes sides, unless it is a king.", |_| {
        rule(Turncoat { law: None, why: Reason::Transform, trigger: Trigger::Capture, turns: takes_another_kind })
    })
    .example("Stipulation h#1\nPieces White Kc6 Rg5 Se5 Black Kd8 Re8\nCondition DoubleTibet"),
    Entry::new(
        "TraitorChess",
        "A black man that ends its move in White's half of the board turns white, unless it is a king.",
        |_| {
            rule(Turncoat {
                law: None,
                why: Reason::Silent,
                trigger: Trigger::Always,
                turns: |play| play.side == Side::Black && ends_in_far_half(play),
            })
        },
    )
    .example("Stipulation h#1.5\nPieces White Kb5 Black Ka3 Rd6 Ph2\nCondition TraitorChess"),
    Entry::new(
        "DarkSide",
        "A man that ends its move in the other side's half of the board changes sides, unless it is a king.",
        |_| rule(Turncoat { law: None, why: Reason::Transform, trigger: Trigger::Always, turns: ends_in_far_half }),
    )
    .example("Stipulation h#1\nPieces White Kb4 Rg7 Black Kd1 Qa6 Rd3\nCondition DarkSide"),
];

fn takes_another_kind(play: &Play) -> bool {
    play.victim.zip(play.walker()).is_some_and(|(victim, (_, mover))| victim.kind != mover.kind)
}

fn ends_in_far_half(play: &Play) -> bool {
    let board = play.referee.board();
    play.walker().is_some_and(|(cell, _)| 2 * play.side.rank(board, cell) >= board.ranks())
}

struct Turncoat {
    law: Option<Law>,
    why: Reason,
    trigger: Trigger,
    turns: fn(&Play) -> bool,
}

impl Rule for Turncoat {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.fated_effect(Stage::Recolour, 20, self.trigger);
        wiring.promises(&[Promise::OnlyMoverArrives, Promise::OnlyVictimsReturn, Promise::OnlyVictimsTravel]);
        self.law.take().into_iter().for_each(|law| wiring.amounts_to(vec![law]));
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        if let Some((cell, man)) = play.walker()
            && !man.is_royal()
            && !man.owner.includes(!play.side)
            && (self.turns)(play)
        {
            play.position().recolour(cell, self.why);
        }
        true
    }

    fn fates(&self, _: Side, man: Piece) -> Fates {
        Fates::turning(man, Cells::ALL).only_if(!man.is_royal())
    }
}
