//! How a condition describes itself to the reader of input and to the manual.

use super::Args;
use crate::board::Cell;
use crate::language::Language;
use crate::piece::{Attrs, Kind, Piece};
use crate::rule::{Refusal, Rule};

/// What may follow a condition's keyword, in any order and any number of times.
#[derive(Clone, Copy, Debug)]
pub enum Param {
    /// The keyword with this English name among the parameters, or else among the modalities.
    Word(&'static str),
    /// Any keyword of the modalities, or `Column` for `File`.
    Modality,
    /// A list of squares written as one word.
    Squares,
    /// The code of a man, hunters included.
    Kind,
    /// The same, in a list that one of these modalities opens. Elsewhere a code that begins a modality is that.
    KindAfter(&'static [&'static str]),
    /// A whole number that is not negative.
    Number,
    /// A colour, attributes, and a code with one square, as after `Pieces`.
    Man,
    /// Any word that passes the test; `shape` describes it to the user.
    Text { shape: &'static str, fits: fn(&str) -> bool },
}

/// What did follow it.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Arg {
    /// The English name of a parameter or a modality.
    Word(&'static str),
    Squares(Vec<Cell>),
    Kind(Kind),
    Number(u32),
    Man(Cell, Piece),
    /// In lower case.
    Text(String),
}

/// A condition as a problem states it.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Condition {
    /// The English keyword.
    pub name: &'static str,
    pub args: Vec<Arg>,
}

/// Makes a rule from what a problem states.
pub type Build = fn(&Args) -> Result<Box<dyn Rule>, Refusal>;

/// Conditions by their keywords, each with some words.
pub type Parts = &'static [(&'static str, &'static [&'static str])];

/// What a keyword stands for.
#[derive(Clone, Copy)]
pub enum Meaning {
    Rule(Build),
    /// Other conditions, each also with what follows this keyword.
    Alias(Parts),
}

/// What puts a rule in force without its being named.
#[derive(Clone, Copy)]
pub enum Implied {
    Never,
    ByAttribute(Attrs),
    /// By the man with this English code.
    ByMan(&'static str),
}

/// A condition, or the meaning of an attribute.
#[derive(Clone, Copy)]
pub struct Entry {
    /// The English keyword.
    pub name: &'static str,
    /// Tried in this order on each word that follows, before the word is read as another keyword.
    pub params: &'static [Param],
    /// The rule in a composer's words, with its parameters and dialects.
    pub rule: &'static str,
    /// The commands of a small problem in which the rule changes the answer, without `BeginProblem`.
    pub example: &'static str,
    /// Whether it can follow `Condition`.
    pub is_condition: bool,
    pub(super) meaning: Meaning,
    pub(super) implied: Implied,
    pub(super) always_captioned: bool,
    pub(super) caption: fn(&Args, Language) -> Option<String>,
}

impl Entry {
    const fn meaning(name: &'static str, rule: &'static str, meaning: Meaning) -> Entry {
        let (implied, caption) = (Implied::Never, Args::echo);
        Entry {
            name,
            params: &[],
            rule,
            example: "",
            is_condition: true,
            meaning,
            implied,
            always_captioned: false,
            caption,
        }
    }

    pub(super) const fn new(name: &'static str, rule: &'static str, build: Build) -> Entry {
        Entry::meaning(name, rule, Meaning::Rule(build))
    }

    /// Another name for one or more conditions, which have the captions.
    pub(super) const fn alias(name: &'static str, rule: &'static str, parts: Parts) -> Entry {
        Entry::meaning(name, rule, Meaning::Alias(parts)).captioned(|_, _| None)
    }

    /// The meaning of an attribute or of a man, which is no condition.
    pub(super) const fn implied(name: &'static str, implied: Implied, rule: &'static str, build: Build) -> Entry {
        Entry { is_condition: false, implied, ..Entry::new(name, rule, build) }
    }

    /// Whether the keyword is another name for conditions.
    pub fn is_alias(&self) -> bool {
        matches!(self.meaning, Meaning::Alias(_))
    }

    /// Whether a man with one of these attributes brings the rule into force.
    pub fn is_implied_by(&self, attrs: Attrs) -> bool {
        matches!(self.implied, Implied::ByAttribute(own) if own.meets(attrs))
    }

    pub(super) const fn takes(self, params: &'static [Param]) -> Entry {
        Entry { params, ..self }
    }

    /// The condition is also in force when a man bears the attribute.
    pub(super) const fn or_attribute(self, attrs: Attrs) -> Entry {
        Entry { implied: Implied::ByAttribute(attrs), ..self }
    }

    /// Words the line under the diagram, which otherwise echoes the input.
    pub(super) const fn captioned(self, caption: fn(&Args, Language) -> Option<String>) -> Entry {
        Entry { caption, ..self }
    }

    /// Has its line under the diagram even where only an attribute puts it in force.
    pub(super) const fn captioned_when_implied(self) -> Entry {
        Entry { always_captioned: true, ..self }
    }

    pub(super) const fn example(self, example: &'static str) -> Entry {
        Entry { example, ..self }
    }
}
