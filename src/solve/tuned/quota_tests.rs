//! Under `MaxSolutions` the provers stop early, and the lines must still be the first of the whole listing.

use std::sync::Arc;

use fastrand::Rng;

use super::samples::{self, FAIRY, Genre};
use super::thread_tests::{MEN, on_threads};
use crate::kernel::Orthodox;
use crate::piece::Side;
use crate::position::Record;
use crate::search::{Provers, Table};
use crate::solve::twin::{self, Settings};
use crate::stipulation::{Cooperation, Ending, Goal};

/// The lines of each phase, unless the problem is refused.
fn lines(diagram: &str, stipulation: &str) -> Option<Vec<Vec<Vec<Record>>>> {
    let settings = Settings { memory: 1 << 20, ..Settings::default() };
    let solution = twin::solve(&samples::twin(diagram, stipulation), &settings).ok()?;
    let phases = solution.halves.iter().flat_map(|half| &half.phases).map(|phase| {
        let mut lines = Vec::new();
        for first in &phase.play.replies {
            first.each_line(&mut |line| lines.push(line.iter().map(|step| step.record.clone()).collect()));
        }
        lines
    });
    Some(phases.collect())
}

#[test]
fn a_limit_lists_the_first_lines_of_each_phase() {
    let stipulations = ["h+1.5", "hx2", "h#2", "ser-+3", "exact-ser-x4", "phser-x3", "ser-#4", "h=2"];
    let (seeds, mut cut) = (samples::rounds(64), 0);
    for seed in seeds.clone() {
        let random = &mut Rng::with_seed(seed);
        let genre = if seed % 3 == 0 { Genre::ORTHODOX } else { FAIRY[random.usize(..FAIRY.len())] };
        let diagram = samples::diagram(random, genre, [2, 2]) + "\nOption SetPlay";
        let (stipulation, most) = (stipulations[seed as usize % stipulations.len()], 1 << random.usize(..5));
        let Some(mut all) = lines(&diagram, stipulation) else { continue };
        cut += u64::from(all.iter().any(|phase| phase.len() > most));
        all.iter_mut().for_each(|phase| phase.truncate(most));
        let first = lines(&format!("{diagram} MaxSolutions {most}"), stipulation);
        assert!(first == Some(all), "{diagram} MaxSolutions {most}\n{stipulation}");
    }
    assert!(cut * 4 > seeds.end, "{cut}");
}

/// Threads find lines out of order, and leave earlier moves half searched.
#[test]
fn the_first_lines_do_not_depend_on_the_number_of_threads() {
    for stipulation in ["exact-h#3.5", "exact-ser-#7"] {
        let solve = || lines(&format!("{MEN}\nOption MaxSolutions 40"), stipulation).expect("the problem is valid");
        let alone = on_threads(1, solve);
        assert_eq!(alone[0].len(), 40);
        assert!(on_threads(7, solve) == alone, "{stipulation}");
    }
}

#[test]
fn a_quota_spares_the_rest_of_the_search_and_keeps_its_moves() {
    let mut game = Orthodox::new(&samples::rulebook(MEN, Side::White).start, &[]).expect("the men are orthodox");
    let play = Cooperation { series: true, parries: false, ending: Ending::Goal(Goal::Mate) };
    let mut search = |table: &Arc<Table>, enough: Option<usize>| {
        let mut provers = Provers::new(Arc::clone(table), Arc::default());
        let moves = on_threads(1, || provers.openings(&mut game, play, 6, enough, &|_| None)).unwrap().unwrap();
        (moves, provers.task_sizes().iter().sum::<u64>())
    };
    let [table, other] = [(); 2].map(|()| Arc::new(Table::new(1 << 22, false)));
    let ((open, part), (all, whole)) = (search(&table, Some(1)), search(&other, None));
    assert!(part * 5 < whole, "{part} of {whole} nodes");
    assert!(all.len() > 1 && all.iter().all(|mv| open.contains(mv)));
    assert!(open.first() == all.iter().min() && open[1..].is_sorted());
    assert_eq!(search(&table, None).0, all, "the table must not take what was cut short for a failure");
}
