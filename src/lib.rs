//! Dawson solves chess problems, orthodox and fairy.
//!
//! ```
//! let page = dawson::solve("BeginProblem Stipulation #1 Pieces White Kb6 Rh1 Black Ka8 EndProblem")?;
//! assert!(page.contains("1.Rh1-h8 # !"));
//! # Ok::<(), dawson::Error>(())
//! ```

mod board;
mod cli;
mod conditions;
mod engine;
#[cfg(fuzzing)]
pub mod fuzzing;
mod game;
mod guides;
mod input;
mod invisible;
mod kernel;
mod language;
mod piece;
mod position;
mod problem;
mod report;
mod rule;
mod search;
mod solution;
mod solve;
mod stipulation;
mod transcript;
mod variant;
mod verdict;

use std::ffi::OsString;
use std::process::ExitCode;

/// Why a problem was not solved. It prints as the message that the command line gives.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", report::text::message("input", "error", &self.0).trim_end())]
pub struct Error(problem::Fault);

/// Solves problems written in Popeye's language, and returns what `dawson -regression` prints for them.
///
/// The search runs on rayon's current pool with tables of at most 256 MB. It writes no file and keeps no
/// limit of time. A stipulation of hundreds of moves needs threads with 64 MB of stack.
///
/// # Errors
///
/// The first problem or twin that is wrong, or not supported, ends the work.
pub fn solve(input: &str) -> Result<String, Error> {
    let settings = solve::Settings { memory: 256 << 20, gauge: Some(solve::room::FOR_TEXT), ..Default::default() };
    let pages = input::read(input::Lines::of_text(input), input::Format::Popeye)
        .map(|case| transcript::whole(&case.problem?, &settings));
    pages.collect::<Result<_, _>>().map_err(Error)
}

/// Runs the `dawson` program with these arguments, of which the first is its own name.
///
/// It takes over the process's standard streams, Ctrl-C and rayon's global pool, so call it once, from `main`.
pub fn run(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    cli::run(args)
}
