//! One side's ways for one kind of man from every cell, indexed for generation and for attack tests.

use super::basin::Basin;
use super::fan::Fan;
use super::walk::{Flood, Mode, Walk};
use super::ways::{Stance, Way};
use crate::board::{Board, Cell, Cells};
use std::ops::Range;

/// What a walking man finds on the board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ground {
    pub filled: Cells,
    pub holes: Cells,
    /// The men that it may capture.
    pub prey: Cells,
    /// The men of the other side, where a walk needs one as its hurdle.
    pub foes: Cells,
    /// The cells on which it may capture en passant, and the victim.
    pub passant: Option<(Cells, Cell)>,
}

/// The end of one move of a walk.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Landing {
    pub to: Cell,
    pub victim: Option<Cell>,
    pub hurdle: Option<Cell>,
    /// A capture en passant, or a quiet move that can be taken so.
    pub passant: bool,
}

#[derive(Debug, Default)]
struct Outlook {
    ways: Range<usize>,
    field: Cells,
    ends: Cells,
    /// Whether all ways are listed, and capture where they land.
    is_regular: bool,
    leaps: Cells,
    /// Each with its place in [`Routes::basins`].
    floods: Vec<(usize, Cells, Mode)>,
    /// All the ways once more, if they are simple enough.
    fan: Option<Fan>,
}

#[derive(Debug)]
pub struct Routes {
    outlooks: Vec<Outlook>,
    /// With each way, how many of the next ones need its cells clear too, and so fail with it.
    ways: Vec<(Way, usize)>,
    /// The indices of the ways that capture, sorted by their cells of departure and then by those captured on.
    captures: Vec<u32>,
    /// For each such pair of cells, where its captures begin.
    starts: Vec<u32>,
    /// For each cell, those in whose field it lies.
    sources: Vec<Cells>,
    basins: Vec<Basin>,
    /// The length of a row of `starts`.
    width: usize,
    /// Whether two ways from one cell can make the same move.
    pub overlaps: bool,
}

impl Routes {
    pub fn new(walk: &Walk, stance: Stance) -> Routes {
        let width = stance.board.cells().into_iter().last().map_or(0, |cell| cell.index() + 1);
        let (outlooks, ways, captures, starts, basins) = Default::default();
        let sources = vec![Cells::NONE; width];
        let mut routes = Routes { outlooks, ways, captures, starts, sources, basins, width, overlaps: false };
        for from in stance.board.cells() {
            let reach = Stance { from, ..stance }.reach(walk);
            let (first_way, mut captures) = (routes.ways.len(), Vec::new());
            for (n, way) in reach.ways.iter().enumerate() {
                let doomed = reach.ways[n + 1..].iter().take_while(|later| (way.clear - later.clear).is_empty());
                if way.mode.captures() {
                    captures.push((way.prey, routes.ways.len() as u32));
                }
                routes.ways.push((*way, if way.clear.is_empty() { 0 } else { doomed.count() }));
            }
            captures.sort_unstable();
            let listed: Cells = captures.iter().map(|&(prey, _)| prey).collect();
            for (prey, way) in captures {
                routes.starts.resize(from.index() * width + prey.index() + 1, routes.captures.len() as u32);
                routes.captures.push(way);
            }
            routes.overlaps = routes.overlaps || !reach.floods.is_empty() || any_overlap(&reach.ways);
            routes.outlooks.resize_with(from.index(), Outlook::default);
            let floods: Vec<_> = (reach.floods.iter())
                .map(|(flood, ends, mode)| (routes.basin(stance.board, flood), *ends, *mode))
                .collect();
            // Men only ever stop a flood, so it goes furthest on the empty board.
            let field =
                (floods.iter()).fold(listed, |field, flood| field | routes.basins[flood.0].spread(from, Cells::NONE));
            field.into_iter().for_each(|target| routes.sources[target.index()].insert(from));
            let is_regular = reach.floods.is_empty() && reach.ways.iter().all(|way| way.prey == way.to);
            let is_leap = |way: &&Way| way.mode.moves() && (way.clear | way.hurdles).is_empty();
            routes.outlooks.push(Outlook {
                ways: first_way..routes.ways.len(),
                field,
                ends: if is_regular { reach.ways.iter().map(|way| way.to).collect() } else { stance.board.cells() },
                is_regular,
                leaps: reach.ways.iter().filter(is_leap).map(|way| way.to).collect(),
                fan: if floods.is_empty() { Fan::of(&reach.ways) } else { None },
                floods,
            });
        }
        routes.starts.resize(width * width + 1, routes.captures.len() as u32);
        routes
    }

    /// The place of a flood among the basins, to which it is added if it is new.
    fn basin(&mut self, board: &Board, flood: &Flood) -> usize {
        self.basins.iter().position(|basin| basin.flood == *flood).unwrap_or_else(|| {
            self.basins.push(Basin::new(board, flood));
            self.basins.len() - 1
        })
    }

    /// The cells on which a man on `from` could ever capture, en passant aside.
    #[inline]
    pub fn field(&self, from: Cell) -> &Cells {
        &self.outlooks[from.index()].field
    }

    /// The cells in whose field `target` lies.
    #[inline]
    pub fn sources(&self, target: Cell) -> &Cells {
        &self.sources[target.index()]
    }

    /// The cells on which a move from `from` could ever end; all, for a man that captures where it does not land.
    #[inline]
    pub fn ends(&self, from: Cell) -> &Cells {
        &self.outlooks[from.index()].ends
    }

    /// Whether a move from `from` could end on one of the cells, or capture where it does not land.
    #[inline]
    pub fn may_end_on_or_stray(&self, from: Cell, cells: Cells) -> bool {
        let outlook = &self.outlooks[from.index()];
        !outlook.is_regular || outlook.ends.meets(cells)
    }

    /// The cells to which a man on `from` can move whenever they are empty.
    #[inline]
    pub fn leaps(&self, from: Cell) -> &Cells {
        &self.outlooks[from.index()].leaps
    }

    #[inline(always)]
    pub fn fan(&self, from: Cell) -> Option<&Fan> {
        self.outlooks[from.index()].fan.as_ref()
    }

    /// All the ways from a cell, unless there are too many to list.
    pub fn listed_ways(&self, from: Cell) -> Option<impl Iterator<Item = &Way> + Clone> {
        let outlook = &self.outlooks[from.index()];
        outlook.floods.is_empty().then(|| self.ways[outlook.ways.clone()].iter().map(|(way, _)| way))
    }

    /// Hands out every move from a cell.
    #[inline]
    pub fn walk(&self, from: Cell, ground: &Ground, mode: Mode, land: impl FnMut(Landing)) {
        self.walk_onto(from, ground, mode, Cells::ALL, land);
    }

    /// The same, less some that do not end on one of the `ends`, and capture nowhere else but en passant.
    #[inline(always)]
    pub fn walk_onto(&self, from: Cell, ground: &Ground, mode: Mode, ends: Cells, land: impl FnMut(Landing)) {
        let outlook = &self.outlooks[from.index()];
        match &outlook.fan {
            Some(fan) => fan.walk(ground, mode, ends, land),
            None => self.try_ways(from, ground, mode, &ends, land),
        }
    }

    #[inline(never)]
    fn try_ways(&self, from: Cell, ground: &Ground, mode: Mode, wanted: &Cells, mut land: impl FnMut(Landing)) {
        let (outlook, blocked) = (&self.outlooks[from.index()], ground.filled | ground.holes);
        let ways = &self.ways[outlook.ways.clone()];
        let mut next = 0;
        while let Some((way, doomed)) = ways.get(next) {
            next += 1;
            if way.clear.meets(blocked) {
                next += doomed;
            } else if (wanted.contains(way.to) || way.prey != way.to)
                && let Some(landing) = way.landing(ground, &blocked, mode)
            {
                land(landing);
            }
        }
        for (basin, ends, own_mode) in &outlook.floods {
            let reached = self.basins[*basin].spread(from, blocked) & *ends;
            let empty = |mode: Mode| if mode.moves() { Cells::ALL - blocked } else { Cells::NONE };
            let prey = |mode: Mode| if mode.captures() { ground.prey } else { Cells::NONE };
            for to in reached & own_mode.and(mode).map_or(Cells::NONE, |mode| empty(mode) | prey(mode)) {
                land(Landing { to, victim: blocked.contains(to).then_some(to), hurdle: None, passant: false });
            }
        }
    }

    /// Hands out the captures on `target`, which must be the ground's only prey.
    #[inline]
    pub fn strike(&self, from: Cell, target: Cell, ground: &Ground, land: impl FnMut(Landing)) {
        if ground.passant.is_some() || !self.outlooks[from.index()].floods.is_empty() {
            return self.try_ways(from, ground, Mode::Capture, &Cells::ALL, land);
        }
        let blocked = ground.filled | ground.holes;
        let open = self.ways_onto(from, target).filter(|way| !way.clear.meets(blocked));
        open.filter_map(|way| way.landing(ground, &blocked, Mode::Capture)).for_each(land);
    }

    /// Whether a man on `from` may attack `target`, en passant aside, if the `walls` are blocked and no cell
    /// outside `filled` holds a man.
    #[inline]
    pub fn may_strike(&self, from: Cell, target: Cell, walls: Cells, filled: Cells) -> bool {
        match self.fan(from) {
            Some(fan) => fan.strikes(target, walls),
            None => self.may_strike_by_ways(from, target, walls, filled),
        }
    }

    fn may_strike_by_ways(&self, from: Cell, target: Cell, walls: Cells, filled: Cells) -> bool {
        self.ways_onto(from, target).any(|way| !way.clear.meets(walls) && (way.hurdles - filled).is_empty())
            || !self.outlooks[from.index()].floods.is_empty()
    }

    /// The cells whose contents decide whether a man on `from` attacks `target`.
    #[inline]
    pub fn sensitive(&self, from: Cell, target: Cell) -> Cells {
        if !self.field(from).contains(target) {
            Cells::NONE
        } else if self.outlooks[from.index()].floods.is_empty() {
            self.ways_onto(from, target).fold(Cells::NONE, |cells, way| cells | way.clear | way.hurdles)
        } else {
            Cells::ALL
        }
    }

    /// Whether [`Routes::ways`] lists every move.
    pub fn has_lines(&self) -> bool {
        self.outlooks.iter().all(|outlook| outlook.floods.is_empty())
    }

    /// Every listed way from a cell, whatever stands on the board.
    pub fn ways(&self, from: Cell) -> impl Iterator<Item = &Way> {
        self.ways[self.outlooks[from.index()].ways.clone()].iter().map(|(way, _)| way)
    }

    /// Those that capture on `target`.
    #[inline]
    pub fn ways_onto(&self, from: Cell, target: Cell) -> impl Iterator<Item = &Way> {
        let pair = from.index() * self.width + target.index();
        let onto = &self.captures[self.starts[pair] as usize..self.starts[pair + 1] as usize];
        onto.iter().map(|&index| &self.ways[index as usize].0)
    }
}

/// Whether two of the ways end alike, and can both be open.
fn any_overlap(ways: &[Way]) -> bool {
    let mut ends = Cells::NONE;
    ways.iter().enumerate().any(|(n, way)| {
        let rival = |other: &Way| {
            let excluded = way.clear.meets(other.hurdles) || other.clear.meets(way.hurdles);
            other.to == way.to && other.mode.and(way.mode).is_some() && !excluded
        };
        let repeated = ends.contains(way.to) && ways[..n].iter().any(rival);
        ends.insert(way.to);
        repeated
    })
}

impl Way {
    /// The move, given that the cells which must be empty are.
    #[inline(always)]
    fn landing(&self, ground: &Ground, blocked: &Cells, mode: Mode) -> Option<Landing> {
        let hurdles = if self.hostile_hurdle { ground.foes } else { ground.filled };
        if !(self.hurdles - hurdles).is_empty() {
            return None;
        }
        let landing =
            |victim: Option<Cell>, passant: bool| Landing { to: self.to, victim, hurdle: self.hurdle, passant };
        let captures = self.mode.captures() && mode.captures();
        if blocked.contains(self.prey) {
            return (captures && ground.prey.contains(self.prey)).then(|| landing(Some(self.prey), false));
        }
        if self.mode.moves() {
            return mode.moves().then(|| landing(None, self.passant && !self.clear.is_empty()));
        }
        let (crossed, pawn) = ground.passant.filter(|_| captures && self.passant)?;
        crossed.contains(self.prey).then(|| landing(Some(pawn), true))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::piece::{Army, Kind, Side};

    #[test]
    fn a_fan_gives_the_moves_of_its_ways() {
        let (army, mut random, mut passant) = (Army::standard(), fastrand::Rng::with_seed(1), 0);
        for code in ["k", "p", "q", "s", "n", "bp", "sp", "ma", "dr"] {
            let routes = army.routes(Kind::built_in(code), Side::White);
            for _ in 0..300 {
                let from = Cell::new(random.usize(8..56));
                let [a, b, c, d, e] = [(); 5].map(|()| Cells::from_words([random.u64(..), 0, 0]) - from.into());
                let (filled, holes, ends) = (a & b, (c & d & e) - (a & b), c | d);
                let ground = Ground { filled, holes, prey: filled & e, foes: filled, passant: Some((d, from)) };
                let (fan, mode) =
                    (routes.fan(from).expect(code), [Mode::Quiet, Mode::Capture, Mode::Both][random.usize(..3)]);
                let (mut by_fan, mut by_ways) = (Vec::new(), Vec::new());
                fan.walk(&ground, mode, ends, |landing| by_fan.push(landing));
                routes.try_ways(from, &ground, mode, &ends, |landing| by_ways.push(landing));
                [&mut by_fan, &mut by_ways].into_iter().for_each(|landings| landings.sort_by_key(|landing| landing.to));
                assert_eq!(by_fan, by_ways, "{code} on {from:?} in {ground:?}");
                passant += by_ways.iter().filter(|landing| landing.passant).count();
                for target in filled {
                    let strikes = routes.may_strike_by_ways(from, target, filled | holes, filled);
                    assert_eq!(fan.strikes(target, filled | holes), strikes, "{code} on {from:?} in {ground:?}");
                }
            }
        }
        assert!(passant > 100, "only {passant} moves en passant");
    }
}
