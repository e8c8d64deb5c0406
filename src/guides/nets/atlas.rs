//! A geometry, readable forwards and backwards.

use super::places::Places;
use super::{KING, PAWN, ROOK};
use crate::board::bits::{self, bit, each};
use crate::game::{Chart, Geometry, Place, SKETCHED_KINDS as KINDS};
use crate::position::Event;

/// For each place, the places to which it is linked.
struct Links(Vec<Places>);

impl Links {
    fn new(links: impl Fn(Place) -> Places) -> Links {
        Links(Places::ALL.each().map(links).collect())
    }

    fn reversed(&self) -> Links {
        let mut back = Links::new(|_| Places::default());
        for (from, onward) in Places::ALL.each().zip(&self.0) {
            onward.each().for_each(|(kind, cell)| back.0[64 * kind + cell][from.0] |= bit(from.1));
        }
        back
    }

    fn of(&self, places: Places) -> Places {
        places.each().fold(Places::default(), |all, (kind, cell)| all | self.0[64 * kind + cell])
    }
}

pub struct Atlas {
    pub geometry: Box<Geometry>,
    /// By side and cell: the places from which a quiet move leads there.
    pub sources: [Vec<Places>; 2],
    /// By side and cell: the places from which it is attacked.
    pub attackers: [Vec<Places>; 2],
    /// By side and cell: the places on it from which a captured man may return to attack it.
    pub avengers: [Vec<Places>; 2],
    /// By side and event, if it has detours: where it leaves a man, and the reverse.
    detours: [[Option<(Links, Links)>; 3]; 2],
    /// By side and kind: the kinds that such a man is or may become, as bits.
    pub forms: [[u8; KINDS]; 2],
}

impl Atlas {
    pub fn new(geometry: Box<Geometry>) -> Atlas {
        let reversed = |chart: &Chart| {
            chart.each_ref().map(|kinds| {
                let mut sources = vec![Places::default(); 64];
                for (kind, from) in Places::ALL.each() {
                    each(kinds[kind][from]).for_each(|to| sources[to][kind] |= bit(from));
                }
                sources
            })
        };
        let (sources, attackers) = (reversed(&geometry.quiet), reversed(&geometry.attacks));
        let (avengers, detours, forms) = Default::default();
        let mut atlas = Atlas { geometry, sources, attackers, avengers, detours, forms };
        atlas.detours = [0, 1].map(|side| Event::ALL.map(|event| atlas.link(side, event)));
        atlas.forms = [0, 1].map(|side| std::array::from_fn(|kind| atlas.forms_of(side, kind)));
        atlas.avengers = [0, 1].map(|side| {
            let graves = |cell: usize| atlas.before(side, Event::Falls, atlas.attackers[side][cell]);
            (0..64).map(|cell| graves(cell) & Places::on(bit(cell))).collect()
        });
        atlas
    }

    fn link(&self, side: usize, event: Event) -> Option<(Links, Links)> {
        let mut detours =
            self.geometry.detours.iter().filter(|detour| (detour.side, detour.event) == (side, event)).peekable();
        detours.peek()?;
        let mut stated = Links::new(|_| Places::default());
        detours.for_each(|detour| stated.0[64 * detour.from.0 + detour.from.1][detour.to.0] |= bit(detour.to.1));
        let rook_cells = bits::rank(side, 1) & (bits::FILE_A << 3 | bits::FILE_A << 5);
        let castled = Places::of(ROOK, if event == Event::Moves { rook_cells } else { 0 });
        let onward = Links::new(|place| {
            let start = Places::at(place);
            let mut ends = stated.of(start);
            if event != Event::Falls {
                // A rule may spare a man that has just promoted, and a rook that castles.
                let promoted = self.promoted(side, start) & !start;
                let spared = if ends.is_empty() { start } else { start & castled };
                ends = ends | stated.of(promoted) | promoted | spared;
            }
            ends | self.promoted(side, ends)
        });
        let back = onward.reversed();
        Some((onward, back))
    }

    fn forms_of(&self, side: usize, kind: usize) -> u8 {
        let mut places = Places::of(kind, !0);
        loop {
            let next = Event::ALL.into_iter().fold(places, |all, event| all | self.after(side, event, places));
            let next = Places(next.0.map(|cells| if cells == 0 { 0 } else { !0 }));
            if std::mem::replace(&mut places, next) == next {
                return (0..KINDS).filter(|&kind| places[kind] != 0).map(|kind| 1 << kind).sum();
            }
        }
    }

    /// These places, with the pawns promoted that must be.
    #[inline]
    fn promoted(&self, side: usize, mut places: Places) -> Places {
        let promoting = places[PAWN] & self.geometry.promotion_cells[side];
        each(self.geometry.promotions.into()).for_each(|kind| places[kind] |= promoting);
        places[PAWN] ^= promoting;
        places
    }

    pub fn has_detours(&self, side: usize, event: Event) -> bool {
        self.detours[side][event as usize].is_some()
    }

    /// The places that no enemy has when a side's king is mated on a cell.
    pub fn beside_mated(&self, side: usize, king: usize) -> Places {
        let mut taken = Places::on(bit(king));
        taken[KING] |= if self.geometry.kings_capture.0[side] { self.geometry.attacks[side][KING][king] } else { 0 };
        taken
    }

    /// Whether the side's king may be captured and come back.
    pub fn king_may_fall(&self, side: usize) -> bool {
        !self.after(side, Event::Falls, Places::of(KING, !0)).is_empty()
    }

    /// Where an event in one of these places may leave a man on the board.
    #[inline]
    pub fn after(&self, side: usize, event: Event, places: Places) -> Places {
        match &self.detours[side][event as usize] {
            Some((onward, _)) => onward.of(places),
            None if event == Event::Falls => Places::default(),
            None => self.promoted(side, places),
        }
    }

    /// The reverse of [`Atlas::after`].
    #[inline]
    pub fn before(&self, side: usize, event: Event, mut places: Places) -> Places {
        match &self.detours[side][event as usize] {
            Some((_, back)) => back.of(places),
            None if event == Event::Falls => Places::default(),
            None => {
                let promoted = each(self.geometry.promotions.into()).fold(0, |all, kind| all | places[kind]);
                let promoting = self.geometry.promotion_cells[side];
                places[PAWN] = places[PAWN] & !promoting | promoted & promoting;
                places
            }
        }
    }
}
