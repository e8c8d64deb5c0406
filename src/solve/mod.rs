//! Solves problems: which game and which shortcuts, on how many threads and for how long.

mod batch;
mod control;
mod invisible;
#[cfg(test)]
mod period_tests;
mod proof;
pub mod room;
mod tuned;
pub mod twin;
#[cfg(test)]
mod variant_tests;

pub use batch::{Batch, Task, guarded};
pub use control::{Clock, interrupt, interrupt_flag, interrupted};
#[cfg(test)]
pub use tuned::samples::rounds;
pub use twin::Settings;

use crate::problem::{Fault, Problem, Twin};
use crate::rule::Refusal;
use crate::solution::Solution;
use rayon::prelude::*;

/// A search recurses once for each half-move, of which there may be a thousand.
pub const STACK_BYTES: usize = 64 << 20;

/// Solves one twin. A refusal and a panic both become a fault, which has no place yet.
pub fn one(twin: &Twin, settings: &Settings) -> Result<Solution, Fault> {
    guarded(|| twin::solve(twin, settings)).map_err(Fault::unsupported)?.map_err(|Refusal(reason)| {
        if reason.contains("not supported") { Fault::unsupported(reason) } else { Fault::invalid(reason) }
    })
}

/// Solves one part of a problem.
pub fn part(problem: &Problem, index: usize, settings: &Settings) -> Result<Solution, Fault> {
    let part = &problem.parts[index];
    let label = problem.letter(index).map(|letter| format!("{letter}) ")).unwrap_or_default();
    one(&part.twin, settings).map_err(|fault| Fault { cause: label + &fault.cause, ..fault }.at(part.place.clone()))
}

/// Does something for each part of a problem, on all threads and within the memory of `settings`.
pub fn each_part<T: Send>(
    problem: &Problem,
    settings: &Settings,
    work: impl Fn(usize, &Settings) -> T + Sync,
) -> Vec<T> {
    let at_once = problem.parts.len().min(rayon::current_num_threads());
    let settings = Settings { memory: settings.memory / at_once, ..settings.clone() };
    (0..problem.parts.len()).into_par_iter().map(|index| work(index, &settings)).collect()
}
