//! Hoppers that act on their hurdles.

use super::super::prelude::*;

const ALL: Attrs = Attrs::from_bits(Attrs::HURDLE_COLOUR_CHANGING.bits() | Attrs::BUL.bits() | Attrs::DOB.bits());

pub const ENTRIES: &[Entry] = &[
    Entry::implied(
        "HurdleColourChanging",
        Implied::ByAttribute(Attrs::HURDLE_COLOUR_CHANGING),
        "The hopper makes its hurdle change sides, unless that is a king or neutral.",
        |_| rule(Hurdles::new(Attrs::HURDLE_COLOUR_CHANGING)),
    )
    .example("Stipulation h#1.5\nPieces White Kb6 Pc6 Black Ka8 Qa6\nPieces White HurdleColourChanging Gf7"),
    Entry::implied(
        "Bul",
        Implied::ByAttribute(Attrs::BUL),
        "After the hopper's move its hurdle must make a move of the hopper's kind that captures nothing.",
        |_| rule(Hurdles::new(Attrs::BUL)),
    )
    .example("Stipulation h#1.5\nPieces White Kg7 Re5 Rf4 Black Ke8 Rf7\nPieces White Bul Ge7"),
    Entry::implied(
        "Dob",
        Implied::ByAttribute(Attrs::DOB),
        "After the hopper's move its hurdle must make a move of its own kind that captures nothing.",
        |_| rule(Hurdles::new(Attrs::DOB)),
    )
    .example("Stipulation h#2\nPieces White Kd1 Rd8 Be5 Black Kg8\nPieces White Dob Ge4"),
];

struct Hurdles {
    attribute: Attrs,
    /// The kinds of the diagram with those of the three attributes that they bear there.
    promotees: Vec<(Kind, Attrs)>,
}

impl Hurdles {
    fn new(attribute: Attrs) -> Hurdles {
        Hurdles { attribute, promotees: Vec::new() }
    }

    /// Where the hurdle on `cell` may go. It can be paralysed, or lent a walk, as in a move of its owner's.
    fn targets(&self, play: &mut Play, hopper: Piece, cell: Cell) -> Cells {
        let hurdle = play.position().man(cell);
        let owner = hurdle.owner.side().unwrap_or(play.side);
        if !play.referee.may_stir(owner, cell) {
            return Cells::NONE;
        }
        let (kind, facing) = if self.attribute == Attrs::BUL { (hopper.kind, play.side) } else { (hurdle.kind, owner) };
        let powers = play.referee.powers_with(owner, cell, Power { from: cell, kind, facing, mode: Mode::Both });
        powers.iter().filter(|power| power.mode.moves()).fold(Cells::NONE, |cells, power| {
            let way_back = if power.from == cell { Cells::NONE } else { cell.into() };
            cells | (play.referee.quiet_targets(owner, cell, power) - way_back)
        })
    }

    fn push_hurdle(&self, play: &mut Play, hopper: Piece, cell: Cell) -> bool {
        let targets = self.targets(play, hopper, cell);
        play.choose_among(targets).is_some_and(|to| {
            play.position().shift(cell, to, Reason::Aside);
            play.promote(to, play.side)
        })
    }
}

impl Rule for Hurdles {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        if wiring.setup.all_men().any(|man| man.is(Attrs::BUL) && man.is(Attrs::DOB)) {
            return Err(Refusal::new("a man cannot be both Bul and Dob"));
        }
        let recolours = self.attribute == Attrs::HURDLE_COLOUR_CHANGING;
        wiring.fated_effect(Stage::Recolour, if recolours { 200 } else { 210 }, Trigger::Always);
        wiring.book.hurdles_count.push(|man| man.attrs.meets(ALL));
        if !recolours {
            wiring.plays_sights(Level::Check);
        }
        if wiring.claim("the attributes of promoted hoppers".to_owned()).is_ok() {
            self.promotees = wiring.setup.all_men().map(|man| (man.kind, man.attrs & ALL)).collect();
            self.promotees.sort();
            self.promotees.dedup();
            wiring.promotes(2);
        }
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        let hurdle = play.mv.hurdle.and_then(|cell| play.follow(cell));
        let Some((hopper, cell)) = play.mover_was.filter(|man| man.is(self.attribute)).zip(hurdle) else { return true };
        if self.attribute != Attrs::HURDLE_COLOUR_CHANGING {
            return self.push_hurdle(play, hopper, cell);
        }
        if play.position().man(cell).kind != Kind::KING {
            play.position().recolour(cell, Reason::Aside);
        }
        true
    }

    /// A pawn promotes to a hopper as the diagram has it.
    fn promoted(&self, play: &mut Play, cell: Cell) {
        let man = play.position().man(cell);
        let forms = self.promotees.iter().filter(|form| form.0 == man.kind).map(|form| form.1);
        if let Some(attrs) = play.choose_among(forms).filter(|&attrs| attrs != Attrs::NONE) {
            play.position().alter(cell, man.with(attrs), Reason::Promotion);
        }
    }

    /// This knows more than the fates do: a bearer's move without a hurdle is plain.
    fn foresee(&self, referee: &Referee, mv: &Move, kind: Kind) -> Option<Kind> {
        (mv.hurdle.is_none() || !referee.position.man(mv.from).is(self.attribute)).then_some(kind)
    }

    fn fates(&self, _: Side, man: Piece) -> Fates {
        Fates::unknown(Cells::ALL).only_if(man.is(self.attribute))
    }
}
