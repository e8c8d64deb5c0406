//! What a problem states about one condition.

use super::{Arg, Condition};
use crate::board::{Cell, Cells};
use crate::language::{Group, Language};
use crate::piece::{Army, Kind, Side};
use crate::rule::Refusal;
use std::sync::Arc;

/// The words after a condition's keyword. Where a problem names it twice, they add up.
#[derive(Clone)]
pub struct Args {
    pub name: &'static str,
    /// Whether the problem names the condition, rather than implying it by one of its men.
    pub named: bool,
    pub army: Army,
    stated: Arc<[Condition]>,
}

impl Args {
    pub fn new(name: &'static str, named: bool, stated: Arc<[Condition]>, army: Army) -> Args {
        Args { name, named, army, stated }
    }

    /// What the problem states about another condition, if it names it.
    pub fn beside(&self, name: &'static str) -> Option<Args> {
        self.stated.iter().any(|condition| condition.name == name).then(|| Args { name, named: true, ..self.clone() })
    }

    pub fn items(&self) -> impl Iterator<Item = &Arg> {
        self.stated
            .iter()
            .filter(|condition| self.named && condition.name == self.name)
            .flat_map(|condition| &condition.args)
    }

    /// Whether nothing follows the keyword where the problem names it last.
    pub fn is_bare_at_last(&self) -> bool {
        self.stated.iter().rfind(|condition| condition.name == self.name).is_some_and(|last| last.args.is_empty())
    }

    pub fn has(&self, word: &'static str) -> bool {
        self.items().any(|arg| *arg == Arg::Word(word))
    }

    /// The one of some words that is stated, if any.
    pub fn one_of(&self, words: &[&'static str]) -> Result<Option<&'static str>, Refusal> {
        match words.iter().filter(|word| self.has(word)).collect::<Vec<_>>()[..] {
            [first, second, ..] => Err(self.refusal(&format!("cannot be both {first} and {second}"))),
            ref stated => Ok(stated.first().map(|word| **word)),
        }
    }

    /// The squares, in the order stated.
    pub fn cell_list(&self) -> Vec<Cell> {
        self.items().flat_map(|arg| if let Arg::Squares(cells) = arg { &cells[..] } else { &[] }).copied().collect()
    }

    /// The squares, of which there must be some.
    pub fn cells(&self) -> Result<Cells, Refusal> {
        let cells: Cells = self.cell_list().into_iter().collect();
        if cells.is_empty() { Err(self.refusal("needs a list of squares")) } else { Ok(cells) }
    }

    /// The kinds, in the order stated.
    pub fn kinds(&self) -> Vec<Kind> {
        self.items().filter_map(|arg| if let Arg::Kind(kind) = arg { Some(*kind) } else { None }).collect()
    }

    pub fn numbers(&self) -> Vec<u32> {
        self.items().filter_map(|arg| if let Arg::Number(number) = arg { Some(*number) } else { None }).collect()
    }

    /// The side that the keyword names.
    pub fn side(&self) -> Option<Side> {
        [("White", Side::White), ("Black", Side::Black)]
            .into_iter()
            .find(|(word, _)| self.name.contains(word))
            .map(|pair| pair.1)
    }

    /// The side that a word after the keyword names.
    pub fn named_side(&self) -> Result<Option<Side>, Refusal> {
        Ok(self.one_of(&["White", "Black"])?.map(|word| if word == "White" { Side::White } else { Side::Black }))
    }

    pub fn refusal(&self, complaint: &str) -> Refusal {
        Refusal(format!("{} {complaint}", self.name))
    }

    pub fn keyword(&self, language: Language) -> String {
        Group::Condition.spell(self.name, language).to_owned()
    }

    /// The keyword, unless the problem also names a condition that includes this one.
    pub fn echo_unless(&self, wider: &'static str, language: Language) -> Option<String> {
        self.echo(language).filter(|_| self.beside(wider).is_none())
    }

    /// The keyword, then its words but those that state a default, its kinds, numbers and squares.
    pub fn echo(&self, language: Language) -> Option<String> {
        let mut words: Vec<String> = vec![self.keyword(language)];
        for arg in self.items() {
            match arg {
                Arg::Word(word) if *word != "TypeA" => words.push(spaced(word, language)[1..].to_owned()),
                Arg::Number(number) => words.push(number.to_string()),
                _ => {}
            }
        }
        words.dedup();
        let mut kinds = self.kinds();
        kinds.sort();
        kinds.dedup();
        words.extend(kinds.into_iter().map(|kind| self.code(kind, language)));
        Some(words.join(" ") + &self.square_names())
    }

    /// The keyword and the side that follows it, which is in English in every language.
    pub fn echo_side(&self, language: Language) -> Option<String> {
        Some(self.named_side().ok()?.into_iter().fold(self.keyword(language), |text, side| format!("{text} {side:?}")))
    }

    /// The keyword and the squares in the order stated.
    pub fn echo_in_order(&self, language: Language) -> Option<String> {
        Some(
            self.cell_list()
                .into_iter()
                .fold(self.keyword(language), |text, cell| text + " " + &self.army.board().name(cell)),
        )
    }

    /// The keyword and those of some words that are stated, the default dialect aside.
    pub fn with_words(&self, words: &[&'static str], language: Language) -> String {
        let stated = words.iter().filter(|&&word| self.has(word) && word != "TypeA");
        stated.fold(self.keyword(language), |text, word| text + &spaced(word, language))
    }

    /// The keyword and a dialect, stated or not.
    pub fn with_type(&self, dialect: &str, language: Language) -> String {
        self.keyword(language) + &spaced(dialect, language)
    }

    /// The squares in the board's order, each after a blank.
    pub fn square_names(&self) -> String {
        self.cells().unwrap_or_default().into_iter().map(|cell| format!(" {}", self.army.board().name(cell))).collect()
    }

    /// A man's code. Each half of a hunter's follows a blank.
    pub fn code(&self, kind: Kind, language: Language) -> String {
        let code = self.army.species(kind).code(language);
        code.split_once('/').map_or_else(|| code.to_owned(), |(away, home)| format!(" {away}/ {home}"))
    }
}

/// How a language spells a parameter or a modality.
pub fn spell(word: &str, language: Language) -> &str {
    let is_modality = Group::Modality.keywords().any(|keyword| keyword.name() == word);
    if is_modality { Group::Modality } else { Group::Parameter }.spell(word, language)
}

/// A parameter after the blanks that a caption has before it.
pub fn spaced(word: &str, language: Language) -> String {
    let blanks = match word {
        _ if word.starts_with("Type") => 4,
        "exact" | "ultra" | "PionAdvers" | "PionNeutre" => 2,
        _ => 1,
    };
    " ".repeat(blanks) + spell(word, language)
}
