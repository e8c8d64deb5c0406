//! Keeps a flood of solutions from taking all of the machine's memory, and with it the rest of the user's file.

use sysinfo::System;

use crate::rule::Refusal;
use crate::search::{Gauge, Overflow};

/// For Popeye's layout. A long line repeats its first moves, and the text is copied as it grows.
pub const FOR_TEXT: Gauge = Gauge { free: free_memory, reserve: 128 };

/// For the other formats, which tell each move in every notation.
pub const FOR_DOSSIER: Gauge = Gauge { free: free_memory, reserve: 2048 };

/// The bytes that the process could still take, swap included, if the system tells.
fn free_memory() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory();
    let machine = (system.total_memory() > 0).then(|| system.available_memory() + system.free_swap())?;
    // A container's own figure for what is free leaves out its file cache, which it can drop.
    let container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss) + limits.free_swap);
    Some(container.map_or(machine, |container| container.min(machine)))
}

impl From<Overflow> for Refusal {
    fn from(_: Overflow) -> Refusal {
        Refusal::new("there are more solutions than the memory can hold; limit them with `Option MaxSolutions`")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Format, Lines, read};
    use crate::solve::{Settings, one};

    /// How many first moves solve a problem with some hundred thousand lines, when so much memory is free.
    fn first_moves(free: fn() -> Option<u64>) -> Result<usize, String> {
        let text = "BeginProblem Stipulation ser-h#10 Pieces White Ke1 Ra2 Black Ke8 Pb7c7d7 EndProblem";
        let problem = read(Lines::of_text(text), Format::Popeye).next().unwrap().problem.unwrap();
        let settings = Settings { memory: 8 << 20, gauge: Some(Gauge { free, ..FOR_TEXT }), ..Settings::default() };
        let solution = one(&problem.parts[0].twin, &settings).map_err(|fault| fault.cause)?;
        Ok(solution.halves[0].solutions().count())
    }

    #[test]
    fn a_flood_of_solutions_is_refused_only_where_the_memory_is_short() {
        assert!(first_moves(|| Some(1 << 20)).unwrap_err().contains("MaxSolutions"));
        assert!(first_moves(|| Some(1 << 40)).unwrap() > 0);
    }
}
