//! Keeps a flood of solutions from taking all of the machine's memory, and with it the rest of the user's file.

use sysinfo::System;

use crate::rule::Refusal;
use crate::search::{Gauge, Overflow};

/// For Popeye's layout, whose text is copied as it grows.
pub const FOR_TEXT: Gauge = Gauge { free: free_memory, per_step: 128, per_move: 48, time: None };

/// For the other formats, which tell each move in every notation.
pub const FOR_DOSSIER: Gauge = Gauge { free: free_memory, per_step: 2048, per_move: 256, time: None };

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
    use crate::solution::{Completion, Solution};
    use crate::solve::{Settings, one};
    use std::time::Duration;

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
    fn a_flood_is_cut_to_its_first_lines_only_where_memory_or_time_is_short() {
        let ample = Gauge { free: || Some(1 << 30), time: Some(Duration::from_secs(10)), ..FOR_TEXT };
        let whole = solved(SERIES, ample).unwrap();
        assert_eq!((whole.completion, lines(&whole)), (Completion::Finished, 892_018));
        let first = solved(&format!("{SERIES} Option MaxSolutions 10000"), ample).unwrap();
        for short in [Gauge { free: || Some(1 << 28), ..ample }, Gauge { time: Some(Duration::from_secs(1)), ..ample }]
        {
            let cut = solved(SERIES, short).unwrap();
            assert!(cut.completion == Completion::Flooded && cut.halves == first.halves);
        }
    }

    #[test]
    fn a_flood_of_set_play_leaves_room_for_the_play() {
        let text = "Stipulation hx5 Pieces White Ke1 Ra2 Black Ke8 Pb7 Option SetPlay";
        let cut = solved(text, Gauge { free: || Some(1 << 26), ..FOR_TEXT }).unwrap();
        assert_eq!((cut.completion, lines(&cut)), (Completion::Flooded, 10_000));
    }

    #[test]
    fn variations_that_outgrow_the_memory_are_refused() {
        let text = "Stipulation #2 Pieces White Kf6 Qb1 Black Kh8 Option Variations";
        let refusal = solved(text, Gauge { free: || Some(0), per_step: 1 << 24, ..FOR_TEXT }).unwrap_err();
        assert!(refusal.contains("more solutions than the memory can hold"), "{refusal}");
    }
}
