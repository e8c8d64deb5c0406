//! PAD Chess: one capture for each man.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[Entry::new(
    "PADChess",
    "A man that captures for the second time leaves the board. With Strict it may not capture again, nor check, until \
     it has been reborn. Kings are left out unless RexInclusive follows, and then may capture only once.",
    |args| {
        rule(Pad {
            strict: args.has("Strict"),
            royals: args.one_of(&["RexInclusive", "RexExclusive"])? == Some("RexInclusive"),
            has_captured: Attrs::NONE,
        })
    },
)
.takes(&[Param::Word("Strict"), Param::Word("RexInclusive"), Param::Word("RexExclusive")])
.captioned(|args, language| Some(args.with_words(&["Strict", "RexInclusive"], language)))
.example("Stipulation ser-zc32\nPieces White Ra1 Black Pa3 Pc3\nOption NoWk NoBk\nCondition PADChess")];

struct Pad {
    strict: bool,
    royals: bool,
    has_captured: Attrs,
}

impl Rule for Pad {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        self.has_captured = wiring.mark()?;
        wiring.effect(Stage::Recolour, 30, Trigger::Capture);
        wiring.charts(&[]);
        wiring.plays_sights(Level::Check);
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        if self.strict {
            play.victim = play.victim.map(|victim| victim.without(self.has_captured));
        }
        let Some((cell, man)) = play.mover().filter(|(_, man)| self.royals || !man.is_royal()) else { return true };
        if !man.is(self.has_captured) {
            play.position().alter(cell, man.with(self.has_captured), Reason::Silent);
        } else if self.strict || man.is_royal() {
            return false;
        } else {
            play.position().remove(cell, Reason::Aside);
        }
        true
    }
}
