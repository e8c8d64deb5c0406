//! Gives a mark to each place in which some plots show a man.

use std::sync::Arc;

use super::super::cast::MOST_MEN;
use super::super::routes::{KING, PAWN};
use super::marks::{Marks, WORDS};
use super::plot::Plot;
use super::pose::{NOWHERE, Pose};
use crate::board::bits::{bit, each};

const KINDS: usize = 6;
const PLACES: usize = NOWHERE as usize + 1;

/// The men with the fewest places come first. Those for whom no room is left have no marks, and so set no bounds.
pub struct Legend {
    /// The men that have marks, as bits.
    pub marked: u64,
    /// By man, kind and cell.
    numbers: Box<[[[u8; PLACES]; KINDS]; MOST_MEN]>,
    /// Each man's marks are a run within one word: its last, and the others.
    tops: Marks,
    rest: Marks,
    pub on: [Marks; PLACES],
    pub of_kind: [Marks; KINDS],
    /// Where the king has marks.
    pub king_cells: u64,
}

impl Default for Legend {
    fn default() -> Legend {
        let (numbers, none) = (Box::new([[[0; PLACES]; KINDS]; MOST_MEN]), Marks::default());
        Legend { marked: 0, numbers, tops: none, rest: none, on: [none; PLACES], of_kind: [none; KINDS], king_cells: 0 }
    }
}

/// The cells on which a man is seen as each kind, and whether he is ever captured.
#[derive(Clone, Copy, Default)]
struct Haunts {
    cells: [u64; KINDS],
    falls: bool,
}

impl Haunts {
    fn of(plots: &[Arc<Plot>]) -> [Haunts; MOST_MEN] {
        let mut all = [Haunts::default(); MOST_MEN];
        let mut note = |pose: &Pose, man: usize| match pose.cells[man] {
            NOWHERE => all[man].falls = true,
            cell => all[man].cells[pose.kind(man)] |= bit(cell.into()),
        };
        let first = &plots[0].acts[0].poses[0];
        first.men().for_each(|(man, _)| note(first, man));
        for pair in plots.iter().flat_map(|plot| plot.acts.windows(2)) {
            // A pose differs from any before it by a man or two, so one step to it shows all that is new.
            let mut is_seen = vec![false; pair[1].poses.len()];
            for step in pair[0].steps.iter().filter(|step| !std::mem::replace(&mut is_seen[step.to as usize], true)) {
                let pose = &pair[1].poses[step.to as usize];
                each(pose.changed(&pair[0].poses[step.from as usize])).for_each(|man| note(pose, man));
            }
        }
        all
    }

    fn count(&self) -> u32 {
        self.cells.iter().map(|cells| cells.count_ones()).sum::<u32>() + u32::from(self.falls)
    }

    /// Kinds and cells. A pose has a captured man as a pawn.
    fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        let standing = (0..KINDS).flat_map(|kind| each(self.cells[kind]).map(move |cell| (kind, cell)));
        standing.chain(self.falls.then_some((PAWN, NOWHERE.into())))
    }
}

impl Legend {
    /// The legend of one side's plots, of which there is at least one.
    pub fn new(plots: &[Arc<Plot>]) -> Legend {
        let (mut legend, haunts, mut used) = (Legend::default(), Haunts::of(plots), [0; WORDS]);
        let mut men: Vec<usize> = plots[0].acts[0].poses[0].men().map(|(man, _)| man).collect();
        men.sort_by_key(|&man| haunts[man].count());
        for man in men {
            let count = haunts[man].count();
            let Some(word) = (0..WORDS).find(|&word| used[word] + count <= u64::BITS) else { break };
            for (nth, (kind, cell)) in (1..).zip(haunts[man].places()) {
                let mark = (u64::BITS * word as u32 + used[word]) as u8;
                used[word] += 1;
                legend.numbers[man][kind][cell] = mark;
                legend.on[cell].add(mark);
                legend.of_kind[kind].add(mark);
                if nth == count { &mut legend.tops } else { &mut legend.rest }.add(mark);
            }
            legend.marked |= bit(man);
            legend.king_cells |= haunts[man].cells[KING];
        }
        legend
    }

    /// The mark of a marked man in a pose of one of the plots.
    #[inline]
    pub fn mark(&self, pose: &Pose, man: usize) -> u8 {
        self.numbers[man][pose.kind(man)][usize::from(pose.cells[man])]
    }

    #[inline]
    pub fn marks(&self, pose: &Pose) -> Marks {
        let mut marks = Marks::default();
        each(self.marked).for_each(|man| marks.add(self.mark(pose, man)));
        marks
    }

    /// Whether every man that has marks has one of these.
    #[inline]
    pub fn suffice(&self, marks: Marks) -> bool {
        marks.meets_every_run(self.tops, self.rest)
    }

    #[inline]
    pub fn on_any(&self, cells: u64) -> Marks {
        each(cells).fold(Marks::default(), |marks, cell| marks | self.on[cell])
    }
}
