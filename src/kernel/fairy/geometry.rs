//! The kernel's game as a guide reads it.

use super::code::{Code, Sequel, Source, Start};
use super::paths::Paths;
use super::{KING, PAWN};
use crate::board::bits;
use crate::game::{Detour, Geometry, SKETCHED_KINDS};
use crate::piece::BySide;
use crate::position::Event;
use crate::rule::Cradle;
use std::array::from_fn;

impl Code {
    /// The geometry, if the laws have one. Bans on moves only lengthen journeys, but under the law of contact a king
    /// is shut in without any guard. It knows no new men and no borrowed walks.
    pub fn geometry(&self) -> Option<Box<Geometry>> {
        if self.contact
            || self.neutrals
            || self.start == Start::AfterMake
            || self.sentinels.is_some()
            || !self.has_plain_steps()
            || self.kings_paralyse()
            || self.kinds.len() > SKETCHED_KINDS
        {
            return None;
        }
        let kings_are_free = !self.capturers_go_home() && self.patrol.is_none();
        let attacks_are_usual = !(self.is_martian() || self.checks_may_sleep || self.is_confined());
        Some(Box::new(Geometry {
            holes: self.holes,
            quiet: from_fn(|side| from_fn(|kind| self.roam[side][kind])),
            attacks: from_fn(|side| from_fn(|kind| self.field[side][kind])),
            promotions: self.promotions.iter().map(|kind| 1 << kind).sum(),
            promotion_cells: [bits::RANK_8, bits::RANK_1],
            detours: if self.raiders { self.raids() } else { self.rebirths()? },
            kings_capture: BySide(self.sources.map(|source| source == Source::OwnCell && kings_are_free)),
            orthodox: self.orthodox && self.captures_are_plain() && attacks_are_usual,
        }))
    }

    /// Where fairy men land, by the cells of their victims. Raiders go with no sequel.
    fn raids(&self) -> Vec<Detour> {
        let mut detours = Vec::new();
        for (side, kind) in (0..2).flat_map(|side| (0..self.kinds.len()).map(move |kind| (side, kind))) {
            let captures = (0..64).filter_map(|from| self.paths(side, kind, from)).flat_map(Paths::all_captures);
            let detour =
                |(victim, landing)| Detour { event: Event::Captures, side, from: (kind, victim), to: (kind, landing) };
            detours.extend(captures.map(detour));
        }
        detours
    }

    /// The sequel of a capture, if it only sends a man to his home.
    fn rebirths(&self) -> Option<Vec<Detour>> {
        let (event, first) = match (self.sequel, &self.cradle) {
            (Sequel::None, _) => return Some(Vec::new()),
            (Sequel::CapturerReborn { .. }, _) => (Event::Captures, KING),
            (Sequel::VictimReborn, Cradle::VictimsHome(())) => (Event::Falls, PAWN),
            _ => return None,
        };
        let mut detours = Vec::new();
        for kind in first..self.kinds.len() {
            let heir = usize::from(self.reborn_as[KING][kind]);
            // A man who may come back as any other can be nearly anywhere, and nets then cost more than they save.
            self.reborn_as[..self.kinds.len()].iter().all(|heirs| usize::from(heirs[kind]) == heir).then_some(())?;
            for side in 0..2 {
                let homes = self.homes[side][heir].iter().enumerate();
                detours.extend(homes.map(|(cell, &home)| Detour {
                    event,
                    side,
                    from: (kind, cell),
                    to: (heir, home.into()),
                }));
            }
        }
        Some(detours)
    }
}
