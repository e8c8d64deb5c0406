//! Keeps a flood of solutions from taking all of the machine's memory, and with it the rest of the user's file.

use sysinfo::System;

use crate::game::Game;
use crate::rule::Refusal;
use crate::search::{self, FIRST_LINES, Gauge, Overflow, Request, Search};
use crate::solution::{Completion, Phase};

/// For Popeye's layout, whose text is copied as it grows.
pub const FOR_TEXT: Gauge = Gauge { free: free_memory, per_step: 128, per_move: 48 };

/// For the other formats, which tell each move in every notation.
pub const FOR_DOSSIER: Gauge = Gauge { free: free_memory, per_step: 2048, per_move: 256 };

/// Lists the play, or else searches again for its first lines. Keys with too many variations are refused.
pub(super) fn list<'a, G: Game>(
    search: impl Fn() -> Search<'a, G>,
    game: &mut G,
    request: &Request,
) -> Result<(Vec<Phase>, Completion), Refusal> {
    let listed = match search::list(search(), game, request) {
        Err(Overflow::Lines) if request.max_solutions > FIRST_LINES => {
            let first = search::list(search(), game, &Request { max_solutions: FIRST_LINES, ..request.clone() });
            first.map(|(phases, completion)| match completion {
                Completion::Finished => (phases, completion),
                _ => (phases, completion.max(Completion::Flooded)),
            })
        }
        listed => listed,
    };
    listed.map_err(|_| Refusal::new("there is more play than the memory can hold; limit it with `Option MaxSolutions`"))
}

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Format, Lines, read};
    use crate::solution::Solution;
    use crate::solve::{Settings, one};

    const SERIES: &str = "Stipulation ser-h#11 Pieces White Ke1 Ra2 Black Ke8 Pb7c7d7";

    /// The solution when so much memory is free.
    fn solved(text: &str, gauge: Gauge) -> Result<Solution, String> {
        let text = format!("BeginProblem {text} EndProblem");
        let problem = read(Lines::of_text(&text), Format::Popeye).next().unwrap().problem.unwrap();
        let settings = Settings { memory: 8 << 20, gauge: Some(gauge), ..Settings::default() };
        one(&problem.parts[0].twin, &settings).map_err(|fault| fault.cause)
    }

    fn lines(solution: &Solution) -> usize {
        let mut count = 0;
        solution.halves[0].solutions().for_each(|first| first.each_line(&mut |_| count += 1));
        count
    }

    #[test]
    fn a_flood_is_cut_to_its_first_lines_only_where_the_memory_is_short() {
        let whole = solved(SERIES, Gauge { free: || Some(1 << 30), ..FOR_TEXT }).unwrap();
        assert_eq!((whole.completion, lines(&whole)), (Completion::Finished, 892_018));
        let cut = solved(SERIES, Gauge { free: || Some(1 << 28), ..FOR_TEXT }).unwrap();
        let first = solved(&format!("{SERIES} Option MaxSolutions {FIRST_LINES}"), FOR_TEXT).unwrap();
        assert_eq!((cut.completion, lines(&cut)), (Completion::Flooded, FIRST_LINES));
        assert!(cut.halves == first.halves);
    }

    #[test]
    fn variations_that_outgrow_the_memory_are_refused() {
        let text = "Stipulation #2 Pieces White Kf6 Qb1 Black Kh8 Option Variations";
        let refusal = solved(text, Gauge { free: || Some(0), per_step: 1 << 24, per_move: 0 }).unwrap_err();
        assert!(refusal.contains("more play than the memory can hold"), "{refusal}");
    }
}
