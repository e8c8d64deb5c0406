//! A flood laid out on a board.

use super::walk::Flood;
use crate::board::{Board, Cell, Cells};

#[derive(Debug)]
pub struct Basin {
    pub flood: Flood,
    /// By the cell from which they start.
    rides: Vec<Rides>,
    /// Where one ride may give way to the next.
    turns: Cells,
}

#[derive(Clone, Debug, Default)]
struct Rides {
    /// The cells one step away.
    firsts: Cells,
    /// The lines of more than one step.
    longer: Vec<Vec<Cell>>,
}

impl Rides {
    fn new(board: &Board, flood: &Flood, start: Cell) -> Rides {
        let line = |&step| -> Vec<Cell> {
            let cells = std::iter::successors(board.step(start, step), |&at| board.step(at, step));
            cells.take(usize::from(flood.range)).collect()
        };
        let lines: Vec<Vec<Cell>> = flood.steps.iter().map(line).collect();
        let firsts = lines.iter().filter_map(|line| line.first().copied()).collect();
        Rides { firsts, longer: lines.into_iter().filter(|line| line.len() > 1).collect() }
    }
}

impl Basin {
    pub fn new(board: &Board, flood: &Flood) -> Basin {
        let rides = board.tabulate(|cell| Rides::new(board, flood, cell));
        let turns = board.cells().into_iter().filter(|&cell| !flood.turns_on_edge_only || board.is_edge(cell));
        Basin { flood: flood.clone(), rides, turns: turns.collect() }
    }

    /// The cells reached, the first blocked one of each ride included.
    pub fn spread(&self, from: Cell, blocked: Cells) -> Cells {
        let (mut reached, mut starts) = (Cells::from(from), Cells::from(from));
        let stops = blocked | from.into();
        for _ in 0..self.flood.rides {
            let found = starts.into_iter().fold(Cells::NONE, |found, start| found | self.ride(start, stops));
            starts = (found - reached - blocked) & self.turns;
            reached |= found;
            if starts.is_empty() {
                break;
            }
        }
        reached - from.into()
    }

    /// The cells that one ride from `start` reaches.
    #[inline]
    fn ride(&self, start: Cell, stops: Cells) -> Cells {
        let Rides { firsts, longer } = &self.rides[start.index()];
        let mut reached = *firsts;
        for line in longer {
            line.windows(2).take_while(|leg| !stops.contains(leg[0])).for_each(|leg| reached.insert(leg[1]));
        }
        reached
    }
}
