//! A problem as plain data: its headings, its diagram, and each twin with every change applied.

mod fault;
mod intention;
mod options;

pub use fault::{Blame, Fault, Place, quoted};
pub use intention::{Count, Intention, LongMove, StatedLine, StatedMove};
pub use options::Options;

use crate::board::Cell;
use crate::conditions::Condition;
use crate::language::Language;
use crate::piece::{Army, Kind, Piece, Side};
use crate::stipulation::Stipulation;
use crate::variant::Game;
use std::path::PathBuf;

/// Men with their cells.
pub type Men = Vec<(Cell, Piece)>;

/// One position with all that is needed to solve it.
#[derive(Clone, Debug)]
pub struct Twin {
    pub army: Army,
    /// The game, unless it is chess.
    pub game: Option<Game>,
    /// The diagram, in the order of the cells. In a proof game and in `a=>b` it is the goal.
    pub men: Men,
    /// Men that others were put on top of, latest last.
    pub underworld: Men,
    /// The position from which `a=>b` starts.
    pub start: Option<Men>,
    /// Where the imitators of `a=>b` must end. Empty if they may end anywhere.
    pub target_imitators: Vec<Cell>,
    /// How many men are totally invisible.
    pub invisible: u8,
    pub conditions: Vec<Condition>,
    pub stipulation: Stipulation,
    pub options: Options,
    /// The side that moves first, where a FEN says so. Otherwise the stipulation decides.
    pub first: Option<Side>,
}

impl Twin {
    /// These men and this stipulation, and nothing else.
    pub fn new(army: Army, men: Men, stipulation: Stipulation) -> Twin {
        Twin {
            army,
            game: None,
            men,
            underworld: Men::new(),
            start: None,
            target_imitators: Vec::new(),
            invisible: 0,
            conditions: Vec::new(),
            stipulation,
            options: Options::default(),
            first: None,
        }
    }
}

/// What a twin can move or remove.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Occupant {
    Man(Piece),
    Hole,
}

/// One change that makes a twin, as its label tells it.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Twinning {
    Moved {
        occupant: Occupant,
        from: Cell,
        to: Cell,
    },
    Exchanged([(Cell, Occupant); 2]),
    Added {
        man: Piece,
        cell: Cell,
        replaces: bool,
    },
    Removed {
        occupant: Occupant,
        cell: Cell,
    },
    Substituted {
        old: Kind,
        new: Kind,
    },
    /// By so many degrees to the left.
    Rotated(u16),
    /// The keyword that names two corners which change places.
    Mirrored(&'static str),
    Shifted {
        from: Cell,
        to: Cell,
    },
    Recoloured,
    Hands,
    Stipulation,
    Conditions,
    Invisible(u8),
}

/// A twin in its place in a problem.
#[derive(Clone, Debug)]
pub struct Part {
    pub twin: Twin,
    pub changes: Vec<Twinning>,
    /// The changes apply to the part before, not to the diagram.
    pub continued: bool,
    /// The remarks that stand among its changes.
    pub remarks: Vec<String>,
    /// Where a fault of the position as a whole is reported.
    pub place: Place,
}

impl Part {
    /// The part that is the diagram itself.
    pub fn diagram(twin: Twin, place: Place) -> Part {
        Part { twin, changes: Vec::new(), continued: false, remarks: Vec::new(), place }
    }
}

/// What stands above a diagram, each as the lines that were given.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Headings {
    pub authors: Vec<String>,
    pub origins: Vec<String>,
    pub awards: Vec<String>,
    pub titles: Vec<String>,
}

impl Headings {
    pub fn lines(&self) -> impl Iterator<Item = &String> {
        self.authors.iter().chain(&self.origins).chain(&self.awards).chain(&self.titles)
    }
}

/// The files that a problem's commands ask to have written.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Copies {
    /// `Protocol`: gets the output from here on.
    pub protocol: Option<PathBuf>,
    /// `LaTeX`: gets the problems from here on as LaTeX.
    pub latex: Option<PathBuf>,
    /// `LaTeXPieces`: for a kind of man, the figure that stands for it and its name.
    pub latex_figures: Vec<(Kind, String, String)>,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub language: Language,
    pub headings: Headings,
    pub remarks: Vec<String>,
    pub copies: Copies,
    pub intention: Intention,
    /// The diagram, if it is not itself to be solved.
    pub zeroposition: Option<Twin>,
    /// What is to be solved; never empty.
    pub parts: Vec<Part>,
}

impl Problem {
    /// A problem without twins or headings.
    pub fn single(twin: Twin, place: Place) -> Problem {
        Problem {
            language: Language::English,
            headings: Headings::default(),
            remarks: Vec::new(),
            copies: Copies::default(),
            intention: Intention::default(),
            zeroposition: None,
            parts: vec![Part::diagram(twin, place)],
        }
    }

    pub fn diagram(&self) -> &Twin {
        self.zeroposition.as_ref().unwrap_or(&self.parts[0].twin)
    }

    /// The letter of a part: `a` to `z`, then `z1`, `z2` and so on. A problem without twins has none.
    pub fn letter(&self, part: usize) -> Option<String> {
        (self.parts.len() > 1 || self.zeroposition.is_some()).then(|| match u8::try_from(part) {
            Ok(small @ 0..26) => char::from(b'a' + small).to_string(),
            _ => format!("z{}", part - 25),
        })
    }
}
