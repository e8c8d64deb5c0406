//! Kings that change places after a move.

use super::super::prelude::*;

const TYPES: [&str; 3] = ["TypeA", "TypeB", "TypeC"];
const PARAMS: &[Param] = &[Param::Word(TYPES[0]), Param::Word(TYPES[1]), Param::Word(TYPES[2])];

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "WhiteOscillatingKings",
        "After each of White's moves the kings change places. With TypeB White may not be in check before that \
         either; with TypeC they change places only if the move gave check.",
        build,
    )
    .takes(PARAMS)
    .captioned(caption)
    .example("Stipulation #1\nPieces White Kf1 Rf7 Re5 Black Kh2 Rf8 Ba6\nCondition WhiteOscillatingKings"),
    Entry::new("BlackOscillatingKings", "As WhiteOscillatingKings, after Black's moves.", build)
        .takes(PARAMS)
        .captioned(caption)
        .example("Stipulation #1\nPieces White Kc7 Pb7 Black Ke8\nCondition BlackOscillatingKings"),
    Entry::alias(
        "SwappingKings",
        "The kings change places after every move that gives check.",
        &[("WhiteOscillatingKings", &["TypeC"]), ("BlackOscillatingKings", &["TypeC"])],
    )
    .captioned(Args::echo)
    .example("Stipulation h#1\nPieces White Ka7 Qf5 Black Kc8\nCondition SwappingKings"),
];

/// A dialect stated for one side holds against that of SwappingKings. So does the side's bare keyword after it.
fn dialect(args: &Args) -> Result<&'static str, Refusal> {
    let (own, default) = match args.beside("SwappingKings") {
        Some(_) if !args.is_bare_at_last() => (&TYPES[..2], "TypeC"),
        Some(_) => (&TYPES[..2], "TypeA"),
        None => (&TYPES[..], "TypeA"),
    };
    Ok(args.one_of(own)?.unwrap_or(default))
}

fn caption(args: &Args, language: Language) -> Option<String> {
    match dialect(args).ok()? {
        "TypeC" if args.beside("SwappingKings").is_some() => None,
        "TypeC" => Some(format!("{}  {}", args.keyword(language), Group::Parameter.spell("TypeC", language))),
        dialect => Some(args.with_words(&[dialect], language)),
    }
}

fn build(args: &Args) -> Result<Box<dyn Rule>, Refusal> {
    rule(Oscillating { side: args.side().unwrap_or_default(), dialect: dialect(args)? })
}

struct Oscillating {
    side: Side,
    dialect: &'static str,
}

impl Rule for Oscillating {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.effect(Stage::Recolour, 150, Trigger::Always);
        if self.dialect == "TypeC" {
            wiring.promises(&[Promise::OnlyChecksAct]);
        }
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        let kings = play.position().king(Side::White).zip(play.position().king(Side::Black));
        let Some((white, black)) = kings.filter(|(white, black)| white != black && play.side == self.side) else {
            return true;
        };
        if self.dialect == "TypeB" && play.referee.in_check(self.side) {
            return false;
        }
        if self.dialect != "TypeC" || play.referee.in_check(!self.side) {
            play.position().swap(white, black, Reason::Aside);
        }
        true
    }

    fn foresee(&self, referee: &Referee, _: &Move, kind: Kind) -> Option<Kind> {
        (referee.position.turn() != self.side).then_some(kind)
    }
}
