//! The names of stipulations and twins.

use crate::board::Cell;
use crate::language::{Group, Language};
use crate::piece::{Army, Attrs, Kind, Owner, Piece, Side};
use crate::problem::{Occupant, Part, Twin, Twinning};
use crate::stipulation::Stipulation;

pub fn side(side: Side, language: Language) -> &'static str {
    Group::Colour.spell(if side == Side::White { "White" } else { "Black" }, language)
}

pub fn stipulation(stipulation: &Stipulation, language: Language) -> String {
    match stipulation.structured_starter() {
        Some(starter) => format!("{} {stipulation}", side(starter, language)),
        None => stipulation.to_string(),
    }
}

/// A man with the initials of its colour and its attributes, such as `wrQ` or `nhnP`.
pub fn man(man: Piece, army: &Army, language: Language) -> String {
    let colour = match man.owner {
        Owner::White => "White",
        Owner::Black => "Black",
        Owner::Neutral => "Neutral",
    };
    let silent = Attrs::ALICE_A
        | Attrs::ALICE_B
        | if man.kind == Kind::KING || (army.is_native(man.kind) && army.is_king(man.kind)) {
            Attrs::ROYAL
        } else {
            Attrs::NONE
        };
    let attributes = (man.attrs - silent).names().map(|name| Group::Attribute.spell(name, language));
    let words = std::iter::once(Group::Colour.spell(colour, language)).chain(attributes);
    let initials = words.flat_map(|word| word.chars().filter(char::is_ascii_uppercase)).map(|c| c.to_ascii_lowercase());
    initials.chain(army.species(man.kind).code(language).chars()).collect()
}

/// What both sides hold, such as `Hand White RPP Black -`.
fn hands(twin: &Twin) -> String {
    let held = |side: Side| {
        let own = twin.game.iter().flat_map(|game| &game.state.hands).filter(|held| held.0 == side);
        let codes: String = own.map(|&(_, kind)| twin.army.species(kind).code(Language::English)).collect();
        format!("{side:?} {}", if codes.is_empty() { "-" } else { &codes })
    };
    format!("Hand {} {}", held(Side::White), held(Side::Black))
}

/// A twin as it is solved.
pub struct Posed<'a> {
    pub twin: &'a Twin,
    /// The stipulation once the options have altered it.
    pub stipulation: Stipulation,
    /// The names of the conditions.
    pub captions: Vec<String>,
}

/// Each change that makes a twin, in Popeye's words. Several conditions come on a line each.
pub fn changes(part: &Part, posed: &Posed, language: Language) -> Vec<String> {
    let army = &part.twin.army;
    let name = |cell: Cell| army.board().name(cell);
    let on = |occupant: Occupant, cell: Cell| match occupant {
        Occupant::Man(piece) => man(piece, army, language) + &name(cell),
        // A blank, as in the diagram.
        Occupant::Hole => format!(" {}", name(cell)),
    };
    let word = |keyword| Group::Twinning.spell(keyword, language);
    let code = |kind: Kind| army.species(kind).code(language);
    let describe = |change: &Twinning| match *change {
        Twinning::Moved { occupant, from, to } => format!("{}-->{}", on(occupant, from), name(to)),
        Twinning::Exchanged([(cell, one), (other_cell, other)]) => {
            format!("{}<-->{}", on(one, cell), on(other, other_cell))
        }
        Twinning::Added { man, cell, replaces } => {
            format!("{}{}", if replaces { "" } else { "+" }, on(Occupant::Man(man), cell))
        }
        Twinning::Removed { occupant, cell } => format!("-{}", on(occupant, cell)),
        Twinning::Substituted { old, new } => format!("{} ==> {}", code(old), code(new)),
        Twinning::Rotated(degrees) => format!("{} {degrees}", word("rotate")),
        Twinning::Mirrored(corners) => format!("{} {corners}", word("mirror")),
        Twinning::Shifted { from, to } => format!("{} {} ==> {}", word("shift"), name(from), name(to)),
        Twinning::Recoloured => word("PolishType").to_owned(),
        Twinning::Hands => hands(&part.twin),
        Twinning::Stipulation => stipulation(&posed.stipulation, language),
        Twinning::Conditions => posed.captions.join("\n   "),
        Twinning::Invisible(count) => format!("{count} {}", Group::Colour.spell("TI", language)),
    };
    part.changes.iter().map(describe).collect()
}
