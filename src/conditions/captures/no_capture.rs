//! Chess without captures.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[
    Entry::new("NoCapture", "No man may capture, but checks are as usual.", build)
        .example("Stipulation h#1\nPieces White Kd6 Re2 Black Kc8\nCondition NoCapture"),
    Entry::new("NoWhiteCapture", "White may not capture, but gives check as usual.", build)
        .captioned(caption)
        .example("Stipulation h#2\nPieces White Kf4 Rg1 Sg4 Black Kh5 Rd3 Rh4\nCondition NoWhiteCapture"),
    Entry::new("NoBlackCapture", "Black may not capture, but gives check as usual.", build)
        .captioned(caption)
        .example("Stipulation #1\nPieces White Kc4 Qh6 Black Kg8 Pg6\nCondition NoBlackCapture"),
];

fn caption(args: &Args, language: Language) -> Option<String> {
    args.echo_unless("NoCapture", language)
}

fn build(args: &Args) -> Result<Box<dyn Rule>, Refusal> {
    rule(NoCapture(args.side()))
}

struct NoCapture(Option<Side>);

impl Rule for NoCapture {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.bans_captures(100);
        Ok(())
    }

    fn allows_move(&self, referee: &mut Referee, side: Side, mv: &Move) -> bool {
        mv.victim.is_none() || self.0 == Some(!side) || referee.holds(Latch::CAPTURE_TEST)
    }
}
