//! Solves a problem into a dossier, and judges it against what its file intends.

mod corrections;
mod examination;
mod identity;
mod judge;
mod ledger;
pub mod merge;
pub mod record;
mod solutions;
mod state;

pub use judge::abridge;
pub use state::State;

use crate::language::Language;
use crate::problem::{Fault, Problem};
use crate::report::algebraic::Letters;
use crate::report::dossier::{Dossier, Section, Share, VERSION};
use crate::solution::Solution;
use crate::solve::{self, Settings};
use examination::Examination;
use std::sync::Arc;

/// How a check searches.
#[derive(Clone, Default)]
pub struct Check {
    /// Stops at the first solution too many.
    pub first_cook: bool,
    /// Searches only these first moves.
    pub part: Option<Share>,
    pub state: Option<Arc<State>>,
}

#[derive(Clone)]
pub enum Purpose {
    /// With the options that the file sets. Without letters, those of the file's language are used.
    Solve(Option<Letters>),
    /// For every solution and nothing else.
    Check(Check),
}

/// A judged problem, and why some of its twins were not solved.
pub struct Examined {
    pub dossier: Dossier,
    pub refusals: Vec<Fault>,
}

impl From<Fault> for Examined {
    fn from(fault: Fault) -> Examined {
        let mut dossier =
            Dossier { version: VERSION, line: fault.place.line, error: Some((&fault).into()), ..Dossier::default() };
        judge::judge(&mut dossier, &Default::default(), true);
        Examined { dossier, refusals: vec![fault] }
    }
}

/// Solves and judges. A panic becomes the problem's fault.
pub fn examine(problem: &Problem, purpose: &Purpose, settings: &Settings) -> Examined {
    let examined = solve::guarded(|| Examination::new(problem, purpose).run(settings));
    examined.unwrap_or_else(|panic| Fault::unsupported(panic).at(problem.parts[0].place.clone()).into())
}

/// The first move of each solution of a section as engines write it, once.
pub fn first_moves(section: &Section) -> Vec<&str> {
    let mut seen = hashbrown::HashSet::new();
    let found = solutions::Solutions::of(section).found;
    found
        .iter()
        .flat_map(|found| &found.lines)
        .map(|line| line[0].uci.as_str())
        .filter(|&key| seen.insert(key))
        .collect()
}

/// The dossier of a problem that is only to be drawn.
pub fn unsolved(problem: &Problem) -> Dossier {
    let examination = Examination::new(problem, &Purpose::Solve(None));
    let halves = (0..problem.parts.len()).flat_map(|index| examination.halves(index));
    let twins = halves.map(|half| half.section).collect();
    examination.dossier(twins)
}

/// The dossier of a problem whose parts have been solved already.
pub fn of_solutions(problem: &Problem, solutions: &[Result<Solution, Fault>]) -> Dossier {
    let examination = Examination::new(problem, &Purpose::Solve(None));
    let mut twins = Vec::new();
    for (index, solution) in solutions.iter().enumerate() {
        twins.extend(examination.halves(index).into_iter().enumerate().map(|(number, half)| match solution {
            Ok(solution) => {
                let (search, phases) =
                    half.told(&solution.halves[number..=number], solution.completion, problem.language.into());
                Section { search, phases, ..half.section }
            }
            Err(fault) => Section { error: Some(fault.into()), ..half.section },
        }));
    }
    let mut dossier = examination.dossier(twins);
    judge::judge(&mut dossier, &problem.intention, true);
    dossier
}

impl Purpose {
    /// Verdicts are in English, whatever the language of the file.
    fn language(&self, problem: &Problem) -> Language {
        match self {
            Purpose::Solve(None) => problem.language,
            Purpose::Solve(Some(letters)) => letters.language(),
            Purpose::Check(_) => Language::English,
        }
    }
}
