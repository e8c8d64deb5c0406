//! How many moves of his own a man needs at least to stand on a cell as a certain kind, on an empty board.

use crate::board::{Cell, MAX_CELLS};
use crate::piece::{Kind, Piece, Side};
use crate::position::{Event, Position};
use crate::rule::{Incident, Rulebook};
use std::collections::{BTreeSet, VecDeque};

/// A kind on a cell.
type Stand = (Kind, Cell);

const NEVER: u8 = u8::MAX;

pub struct Distances {
    /// By the index of a kind, its place in the tables.
    places: [Option<u8>; 256],
    /// For each man of the target, by the place of a kind and then by cell. A neutral one has an empty table.
    tables: Vec<Vec<[u8; MAX_CELLS]>>,
}

impl Distances {
    /// Those to the men of a target, by the men's walks, the listed castlings and the rules' detours, with or without
    /// captures. `None` if some man's moves are not listed, or his detours not known.
    pub fn new(book: &Rulebook, target: &[(Cell, Piece)], captures: bool) -> Option<Distances> {
        let events = if captures { &Event::ALL[..] } else { &[Event::Moves] };
        let known = book.start.men().chain(target.iter().copied()).map(|(_, man)| man.kind);
        let kinds = with_heirs(book, events, known.chain(book.promotions.iter().copied()).collect())?;
        let mut places = [None; 256];
        kinds.iter().zip(0..=u8::MAX).for_each(|(kind, place)| places[kind.index()] = Some(place));
        let mut tables = vec![Vec::new(); target.len()];
        for side in Side::BOTH {
            let web = Web::new(&Walker { book, side, kinds: &kinds }, &places, events)?;
            for (table, &(cell, man)) in tables.iter_mut().zip(target) {
                if man.owner.side() == Some(side) {
                    *table = web.spread((man.kind, cell));
                }
            }
        }
        Some(Distances { places, tables })
    }

    /// The fewest moves by which any of a side's men can become the target's `nth`, if one can.
    #[inline]
    pub fn least(&self, position: &Position, side: Side, nth: usize) -> Option<usize> {
        let table = &self.tables[nth];
        // Nothing is known of a kind that a capture has brought in.
        let of = |cell: Cell| {
            self.places[position.man(cell).kind.index()].map_or(0, |place| table[usize::from(place)][cell.index()])
        };
        position.side(side).into_iter().map(of).min().filter(|&moves| moves != NEVER).map(usize::from)
    }
}

/// Some kinds, and all that detours may make of them. Detours take the kings for the royal men, so there is no answer
/// unless that is so and stays so.
fn with_heirs(book: &Rulebook, events: &[Event], mut kinds: BTreeSet<Kind>) -> Option<Vec<Kind>> {
    let kings_are_usual = book.start.men().all(|(_, man)| man.is_royal() == (man.kind == Kind::KING))
        && !book.promotions.contains(&Kind::KING);
    (kings_are_usual || events.iter().all(|&event| book.detouring(event).next().is_none())).then_some(())?;
    let mut open: Vec<Kind> = kinds.iter().copied().collect();
    while let Some(kind) = open.pop() {
        for (&event, side) in events.iter().flat_map(|event| Side::BOTH.map(|side| (event, side))) {
            for (rule, cell) in
                book.detouring(event).flat_map(|rule| book.board().cells().into_iter().map(move |cell| (rule, cell)))
            {
                let heirs = rule.detours(book, Incident { event, side, kind, cell });
                heirs.iter().all(|heir| (heir.0 == Kind::KING) == (kind == Kind::KING)).then_some(())?;
                open.extend(heirs.into_iter().map(|heir| heir.0).filter(|&heir| kinds.insert(heir)));
            }
        }
    }
    Some(kinds.into_iter().collect())
}

/// What may become of one side's men.
struct Walker<'a> {
    book: &'a Rulebook,
    side: Side,
    kinds: &'a [Kind],
}

impl Walker<'_> {
    /// The same stands, and those of every kind where a pawn among them promotes.
    fn promoted(&self, mut stands: BTreeSet<Stand>) -> BTreeSet<Stand> {
        let promoting: Vec<Cell> = stands
            .iter()
            .filter(|stand| self.book.promotes(stand.0, self.side, stand.1))
            .map(|stand| stand.1)
            .collect();
        stands.extend(promoting.into_iter().flat_map(|cell| self.kinds.iter().map(move |&kind| (kind, cell))));
        stands
    }

    /// All that a man may be after an event, if he stays on the board. A promotion may come before or after a detour,
    /// and where several rules have a say, any of them may act in any order.
    fn after(&self, event: Event, stand: Stand) -> BTreeSet<Stand> {
        let (book, side, rules) = (self.book, self.side, self.book.detouring(event).count());
        let mut stands = self.promoted([stand].into());
        for _ in 0..rules {
            let onward = |&(kind, cell): &Stand| {
                let detours =
                    book.detouring(event).map(|rule| rule.detours(book, Incident { event, side, kind, cell }));
                let mut ends: Vec<Stand> = detours.flatten().collect();
                ends.extend((ends.is_empty() || rules > 1).then_some((kind, cell)));
                ends
            };
            stands = self.promoted(stands.iter().flat_map(onward).collect());
        }
        stands
    }
}

/// One side's stands, each with those from which one step leads to it, and whether that step takes a move.
struct Web<'a> {
    places: &'a [Option<u8>; 256],
    steps: Vec<Vec<(Stand, bool)>>,
}

impl<'a> Web<'a> {
    fn new(walker: &Walker, places: &'a [Option<u8>; 256], events: &[Event]) -> Option<Web<'a>> {
        let (book, side, captures) = (walker.book, walker.side, events.contains(&Event::Captures));
        let mut web = Web { places, steps: vec![Vec::new(); walker.kinds.len() * MAX_CELLS] };
        let capturers_go_on = captures && book.detouring(Event::Captures).next().is_some();
        for &kind in walker.kinds {
            let after = |event: Event| book.board().tabulate(|cell| walker.after(event, (kind, cell)));
            let (moved, captured) = (after(Event::Moves), captures.then(|| after(Event::Captures)));
            for from in book.board().cells() {
                for way in book.army.routes(kind, side).listed_ways(from)? {
                    // Detours go by the cell of the capture, which they know only for the pawn if it is another.
                    (!(capturers_go_on && way.may_stray() && kind != Kind::PAWN)).then_some(())?;
                    let quiet = Some(&moved).filter(|_| way.mode.moves());
                    for ends in quiet.into_iter().chain(captured.iter().filter(|_| way.mode.captures())) {
                        web.join((kind, from), &ends[way.to.index()], true);
                    }
                }
                if captures && book.detouring(Event::Falls).next().is_some() {
                    web.join((kind, from), &walker.after(Event::Falls, (kind, from)), false);
                }
            }
        }
        for it in book.castlings.iter().filter(|castling| castling.side == side) {
            let men = [(it.king_kind, it.king, it.king_to, true), (it.partner_kind, it.partner, it.partner_to, false)];
            for (kind, from, to, is_move) in men.into_iter().filter(|man| walker.kinds.contains(&man.0)) {
                web.join((kind, from), &[(kind, to)].into(), is_move);
                web.join((kind, from), &walker.after(Event::Moves, (kind, to)), is_move);
            }
        }
        Some(web)
    }

    fn place(&self, kind: Kind) -> usize {
        self.places[kind.index()].expect("every heir is among the kinds").into()
    }

    fn join(&mut self, from: Stand, ends: &BTreeSet<Stand>, is_move: bool) {
        for &(kind, cell) in ends {
            let index = self.place(kind) * MAX_CELLS + cell.index();
            self.steps[index].push((from, is_move));
        }
    }

    /// The distance of every stand from a goal.
    fn spread(&self, goal: Stand) -> Vec<[u8; MAX_CELLS]> {
        let mut table = vec![[NEVER; MAX_CELLS]; self.steps.len() / MAX_CELLS];
        table[self.place(goal.0)][goal.1.index()] = 0;
        let mut open = VecDeque::from([goal]);
        while let Some((kind, cell)) = open.pop_front() {
            let place = self.place(kind);
            for &(from, is_move) in &self.steps[place * MAX_CELLS + cell.index()] {
                let moves = (table[place][cell.index()] + u8::from(is_move)).min(NEVER - 1);
                let known = &mut table[self.place(from.0)][from.1.index()];
                if moves < *known {
                    *known = moves;
                    if is_move { open.push_back(from) } else { open.push_front(from) }
                }
            }
        }
        table
    }
}
