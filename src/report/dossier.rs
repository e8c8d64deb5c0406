//! All that is known of one problem once it is solved and judged. Every format but Popeye's is made from it,
//! and it is itself the JSON format.

use super::figure::Figure;
use super::tree::Phase;
use crate::problem::{Fault, Intention};
use serde::{Deserialize, Serialize};

/// Raised when a field changes its meaning or goes. New fields may come without that.
pub const VERSION: u32 = 1;

/// Of several that apply, the least is given.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    #[default]
    Invalid,
    Unsupported,
    Unsolvable,
    Short,
    Cooked,
    Timeout,
    Solved,
    Sound,
}

impl Verdict {
    pub const ALL: [Verdict; 8] = {
        use Verdict::*;
        [Invalid, Unsupported, Unsolvable, Short, Cooked, Timeout, Solved, Sound]
    };

    pub fn name(self) -> &'static str {
        ["invalid", "unsupported", "unsolvable", "short", "cooked", "timeout", "solved", "sound"][self as usize]
    }

    pub fn passes(self) -> bool {
        self >= Verdict::Solved
    }
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// One problem with its solutions and its verdict.
#[derive(Clone, PartialEq, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Dossier {
    pub version: u32,
    pub file: String,
    /// From 1 within the file.
    pub index: usize,
    pub verdict: Verdict,
    /// Where in the file it stands; 0 if that is not known.
    pub line: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub authors: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub origins: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub awards: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub titles: Vec<String>,
    pub faults: Vec<Finding>,
    pub duals: Vec<Finding>,
    pub notes: Vec<String>,
    /// Why it could not be read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<Error>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diagram: Option<Diagram>,
    pub twins: Vec<Section>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub piece: Option<Piece>,
}

impl Dossier {
    pub fn headings(&self) -> impl Iterator<Item = &String> {
        self.authors.iter().chain(&self.origins).chain(&self.awards).chain(&self.titles)
    }

    /// The lines under a diagram that tell its twins.
    pub fn twinnings(&self) -> Vec<String> {
        let zero = self.diagram.iter().filter(|diagram| diagram.zeroposition).map(|_| "zeroposition".to_owned());
        let changed = self.twins.iter().filter(|section| !section.changes.is_empty());
        zero.chain(changed.map(|section| format!("{} {}", section.name, section.changes))).collect()
    }

    /// The stipulation and the conditions on one line.
    pub fn task(&self) -> String {
        let words =
            self.diagram.iter().flat_map(|diagram| std::iter::once(&diagram.stipulation).chain(&diagram.captions));
        words.map(String::as_str).collect::<Vec<_>>().join(", ")
    }
}

/// A fault or a dual.
#[derive(Clone, PartialEq, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Finding {
    /// The verdict that a fault brings; a dual has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// The name of its twin, such as `b)` or `b) duplex`; empty where there is only one.
    pub twin: String,
    pub message: String,
    /// Some of the play that shows it, in short notation.
    pub lines: Vec<String>,
}

/// A message with the name of its twin before it.
pub fn named(twin: &str, message: &str) -> String {
    match twin.chars().last() {
        None => message.to_owned(),
        Some(')') => format!("{twin} {message}"),
        Some(_) => format!("{twin}: {message}"),
    }
}

impl Finding {
    pub fn headline(&self) -> String {
        named(&self.twin, &self.message)
    }
}

#[derive(Clone, PartialEq, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Error {
    pub verdict: Verdict,
    pub message: String,
    pub line: usize,
    /// The word at fault.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remedy: Option<String>,
}

impl From<&Fault> for Error {
    fn from(fault: &Fault) -> Error {
        Error {
            verdict: if fault.blame == crate::problem::Blame::Invalid {
                Verdict::Invalid
            } else {
                Verdict::Unsupported
            },
            message: fault.cause.clone(),
            line: fault.place.line,
            text: fault.place.marked.clone(),
            remedy: fault.remedy.clone(),
        }
    }
}

/// A problem as it is published.
#[derive(Clone, PartialEq, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Diagram {
    #[serde(flatten)]
    pub figure: Figure,
    pub stipulation: String,
    /// The number of men on each side, such as `5 + 7`.
    pub count: String,
    /// Attributes, conditions, and options such as `Duplex`.
    pub captions: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub zeroposition: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Search {
    #[default]
    Finished,
    /// An option, or the choice of a part, left some of the play out.
    Partial,
    Undecidable,
    Interrupted,
}

/// One twin with one side to begin: a duplex has two for each twin.
#[derive(Clone, PartialEq, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Section {
    /// The index of its twin, from 0.
    pub number: usize,
    /// Such as `b)`, `+c)` or `b) duplex`; empty where there is only one.
    pub name: String,
    /// What makes the twin.
    pub changes: String,
    /// Everything that bears on the solutions, on one line.
    pub position: String,
    /// The board when play begins, where that is not the diagram.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Figure>,
    /// The length that the stipulation allows.
    pub half_moves: u16,
    /// Each solution ends in two ways, one for each side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reciprocal: bool,
    pub search: Search,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<Error>,
    pub solutions: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub intended: Option<usize>,
    pub phases: Vec<Phase>,
    /// How many keys or lines are left out of the phases.
    #[serde(default, skip_serializing_if = "is_default")]
    pub omitted: usize,
}

impl Section {
    pub fn is_flooded(&self) -> bool {
        self.phases.iter().any(|phase| phase.flooded)
    }
}

/// The Ith of N, from 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Share {
    pub index: usize,
    pub of: usize,
}

impl Share {
    pub const WHOLE: Share = Share { index: 1, of: 1 };

    /// Which share of so many takes the thing with this number, from 1. They take turns, so that each gets its
    /// part of a run of hard ones.
    pub fn taking(number: usize, of: usize) -> Share {
        Share { index: (number - 1) % of + 1, of }
    }

    pub fn takes(self, number: usize) -> bool {
        self == Share::taking(number, self.of)
    }
}

impl std::fmt::Display for Share {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

/// Where a dossier belongs in a run that was split.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Piece {
    /// The version of the program, on which the order of first moves depends.
    pub program: String,
    pub shard: Share,
    pub part: Share,
    /// The problem's number among all those of the run, from 1.
    pub ordinal: usize,
    /// How many problems the run has; given with the last of a shard.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub total: Option<usize>,
    /// What the joined parts are to be judged by.
    #[serde(default, skip_serializing_if = "is_default")]
    pub intention: Intention,
}
