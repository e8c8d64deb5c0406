//! SAT: a king is in check when it can move.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "SAT",
        "A side is in check when its king has a flight in the orthodox sense. One number, or one for White and one \
         for Black, may follow: the side is then in check with more flights than that, its king's own square counted \
         if it is not attacked.",
        |args| if args.beside("StrictSAT").is_some() { rule(Inert) } else { rule(Sat::read(args, false)?) },
    )
    .takes(&[Param::Number])
    .captioned(caption)
    .example("Stipulation +1\nPieces White Pa6 Pb6 Pc7 Black Ka8\nOption NoWk\nCondition SAT"),
    Entry::new(
        "StrictSAT",
        "As SAT, but once a king has been attacked its own square counts as a flight whenever it is not.",
        |args| rule(Sat::read(args, true)?),
    )
    .takes(&[Param::Number])
    .captioned(caption)
    .example("Stipulation h+1\nPieces White Pa6 Pb6 Pc7 Black Ka8 Ph5\nOption NoWk\nCondition StrictSAT"),
];

fn caption(args: &Args, language: Language) -> Option<String> {
    let roman = |count: usize| ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII"][count - 1];
    Some(match Sat::read(args, false).ok()?.flights.0 {
        [1, 1] => args.keyword(language),
        [white, black] if white == black => format!("{} {}", args.keyword(language), roman(white)),
        [white, black] => format!("{} {}/{}", args.keyword(language), roman(white), roman(black)),
    })
}

struct Sat {
    /// With how many flights a side is in check.
    flights: BySide<usize>,
    /// For StrictSAT, a bit for each side whose king has been attacked.
    attacked: Option<Slot>,
    /// Whether every step must be played.
    plain: bool,
}

impl Sat {
    fn read(args: &Args, strict: bool) -> Result<Sat, Refusal> {
        let flights = match args.numbers()[..] {
            [] => [0, 0],
            [both @ 0..=8] => [both; 2],
            [white @ 0..=8, black @ 0..=8] => [white, black],
            _ => return Err(args.refusal("takes at most two numbers, each from 0 to 8")),
        };
        Ok(Sat {
            flights: BySide(flights.map(|count| count as usize + 1)),
            attacked: strict.then(Slot::default),
            plain: true,
        })
    }

    fn note_attacks(referee: &mut Referee, slot: Slot) {
        for side in Side::BOTH {
            let (bits, bit) = (referee.position.slot(slot), 1 << side as u8);
            if bits & bit == 0 && referee.is_attacked(side) {
                referee.position.set_slot(slot, bits | bit);
            }
        }
    }
}

/// The flights of a side's only royal, found without playing them, if he is a king and each enemy that aims at one
/// goes by straight lines. Assumes [`CheckTest::is_plain`].
fn unguarded_steps(referee: &Referee, side: Side, king: Cell) -> Option<Cells> {
    let (army, position) = (&referee.book.army, &referee.position);
    (position.man(king).kind == Kind::KING && position.royals(side) == king.into()).then_some(())?;
    let (foes, blocked) = (position.side(!side) - king.into(), (position.filled() | position.holes()) - king.into());
    let mut steps = *army.routes(Kind::KING, side).leaps(king) - (blocked - foes) - position.royals(!side);
    for foe in foes {
        let routes = army.routes(position.man(foe).kind, !side);
        for step in (*routes.field(foe) & steps) - foe.into() {
            if routes.fan(foe)?.strikes(step, blocked - foe.into()) {
                steps.remove(step);
            }
        }
    }
    Some(steps)
}

impl Rule for Sat {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.defines_check(20);
        wiring.book.royals_spared = true;
        self.plain = wiring.setup.plain;
        if let Some(slot) = &mut self.attacked {
            *slot = wiring.slot(0);
            wiring.effect(Stage::Aftermath, 60, Trigger::Watch);
        }
        Ok(())
    }

    fn begin(&self, referee: &mut Referee) {
        self.attacked.into_iter().for_each(|slot| Sat::note_attacks(referee, slot));
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        if play.guard != Guard::Regicide {
            self.begin(play.referee);
        }
        true
    }

    fn check(&self, referee: &mut Referee, side: Side, usual: CheckTest) -> bool {
        let Some(king) = referee.position.king(side) else { return false };
        let stays =
            self.attacked.map_or(self.flights.0 != [1, 1], |slot| referee.position.slot(slot) >> side as u8 & 1 == 1);
        let needed = self.flights[side] - usize::from(stays && !usual.holds(referee, side));
        if let Some(steps) =
            (!self.plain && usual.is_plain(referee)).then(|| unguarded_steps(referee, side, king)).flatten()
        {
            return steps.len() >= needed;
        }
        referee.with_list(|referee, steps| {
            referee.walk(side, king, &referee.own_power(side, king), steps);
            let is_flight = |step: &&Move| {
                let is_vacated = step.victim == Some(step.to) || referee.position.at(step.to).is_none();
                is_vacated
                    && !referee.position.royals(!side).contains(step.to)
                    && referee.supposing(|referee| {
                        if let Some(cell) = step.victim {
                            referee.position.remove(cell, Reason::Silent);
                        }
                        referee.position.shift(king, step.to, Reason::Silent);
                        referee.position.set_passage(None);
                        !usual.holds(referee, side)
                    })
            };
            steps.iter().filter(is_flight).take(needed).count() == needed
        })
    }
}
