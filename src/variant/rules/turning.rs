//! Men with two faces, as in shogi.

use super::prelude::*;

pub fn build(variant: &Variant, _: &State, arg: &str) -> Built {
    use When::*;
    let words = [
        ("optional", Optional),
        ("compulsory", Compulsory),
        ("entering", Entering),
        ("always", Always),
        ("capture", Capture),
    ];
    Ok(Box::new(Turning { when: choice(arg, &words)?, faces: variant.faces(), zone: variant.zone("promotion") }))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum When {
    Optional,
    Compulsory,
    Entering,
    Always,
    Capture,
}

struct Turning {
    when: When,
    faces: Vec<(Kind, Kind)>,
    zone: BySide<Cells>,
}

impl Turning {
    fn faces_of(&self, kind: Kind) -> Option<(Kind, Kind)> {
        self.faces.iter().copied().find(|faces| faces.0 == kind || faces.1 == kind)
    }

    fn other_face(&self, kind: Kind) -> Option<Kind> {
        let (plain, other) = self.faces_of(kind)?;
        if kind == plain { Some(other) } else { matches!(self.when, When::Always | When::Capture).then_some(plain) }
    }
}

impl Rule for Turning {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.effect(Stage::Arrive, 50, Trigger::Always);
        // The effect changes only the mover's face, and vetoes nothing. A new royal could be left in check.
        if self.faces.iter().all(|faces| wiring.book.army.is_king(faces.0) == wiring.book.army.is_king(faces.1)) {
            wiring.turns_men(|kind| (kind, self.other_face(kind)));
            wiring.promises(&[Promise::FreeFlights, Promise::FreeSteps]);
        }
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        let (army, mv, side) = (&play.referee.book.army, play.mv, play.side);
        let Some((cell, man)) = play.mover() else { return true };
        let Some((plain, other)) = self.faces_of(man.kind) else { return true };
        let (from_zone, to_zone) = (self.zone[side].contains(mv.from), self.zone[side].contains(cell));
        let is_dead = || army.routes(plain, side).ways(cell).next().is_none();
        let turns = match self.when {
            When::Always | When::Capture if mv.tag == Tag::Drop => play.choose(2) == 1,
            When::Always => true,
            When::Capture => play.victim.is_some(),
            _ if mv.tag == Tag::Drop || man.kind == other || !(from_zone || to_zone) => false,
            When::Compulsory => true,
            When::Optional => is_dead() || play.choose(2) == 1,
            When::Entering => (!from_zone || play.victim.is_some() || is_dead()) && play.choose(2) == 1,
        };
        if turns {
            let new = army.muster(if man.kind == plain { other } else { plain }, side);
            play.position().alter(cell, man.as_kind(new.kind).with(new.attrs), Reason::Promotion);
        }
        true
    }
}
