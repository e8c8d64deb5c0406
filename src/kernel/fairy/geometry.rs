//! The kernel's game as a guide reads it.

use super::code::{Code, Sequel, Source};
use super::{KING, PAWN};
use crate::board::bits::{self, bit};
use crate::game::{Chart, Geometry, Rebirth, SKETCHED_KINDS};
use crate::piece::BySide;
use crate::rule::Cradle;
use std::array::from_fn;

impl Code {
    /// The geometry, if the laws have one. Bans on moves only lengthen journeys, but under the law of contact a king
    /// is shut in without any guard. It knows no new men and no borrowed walks.
    pub fn geometry(&self) -> Option<Box<Geometry>> {
        if self.contact
            || self.neutrals
            || self.raiders
            || self.sentinels.is_some()
            || !self.has_plain_steps()
            || self.kings_paralyse()
            || self.kinds.len() > SKETCHED_KINDS
        {
            return None;
        }
        let captures_are_plain = self.sequel == Sequel::None;
        let kings_are_free = captures_are_plain && self.patrol.is_none();
        let attacks_are_usual = !(self.is_martian() || self.checks_may_sleep || self.is_confined());
        Some(Box::new(Geometry {
            holes: self.holes,
            quiet: from_fn(|side| from_fn(|kind| self.roam[side][kind])),
            attacks: from_fn(|side| from_fn(|kind| self.field[side][kind])),
            promotions: self.promotions.iter().map(|kind| 1 << kind).sum(),
            rebirth: if captures_are_plain { None } else { Some(self.rebirth()?) },
            kings_capture: BySide(self.sources.map(|source| source == Source::OwnCell && kings_are_free)),
            orthodox: self.orthodox && captures_are_plain && attacks_are_usual,
        }))
    }

    /// The sequel of a capture, if it only sends a man to a cell that goes by his own kind and cell.
    fn rebirth(&self) -> Option<Rebirth> {
        let kinds = || 0..self.kinds.len();
        let keeps_kind =
            |victim: usize| kinds().all(|capturer| usize::from(self.reborn_as[capturer][victim]) == victim);
        match (self.sequel, &self.cradle) {
            (Sequel::CapturerReborn { .. }, _) => Some(Rebirth::Capturer(self.homes_from(KING))),
            (Sequel::VictimReborn, Cradle::VictimsHome(())) if kinds().all(keeps_kind) => {
                Some(Rebirth::Victim(self.homes_from(PAWN)))
            }
            _ => None,
        }
    }

    /// The homes of the kinds from `first` on, for the cells on which such men can stand.
    fn homes_from(&self, first: usize) -> Chart {
        let home = |side: usize, kind: usize, cell: usize| {
            let has_promoted = kind == PAWN && bit(cell) & bits::rank(side, 8) != 0;
            let exists = (first..self.kinds.len()).contains(&kind) && !has_promoted;
            if exists { bit(self.homes[side][kind][cell].into()) } else { 0 }
        };
        from_fn(|side| from_fn(|kind| from_fn(|cell| home(side, kind, cell))))
    }
}
