//! Which moves may meet a check.

use super::{Fairy, KING};
use crate::board::bits::{bit, each, lowest};

impl Fairy<'_> {
    /// The moves that may be legal, as [`Fairy::generate`] wants them. A man other than the king must remove one checker
    /// or change one of his nerves, unless it makes a capture with a sequel.
    #[inline(always)]
    pub(super) fn parries(&self) -> impl Fn(usize, usize) -> (u64, u64) + use<> {
        let king = self.men(self.turn as usize, KING);
        let aiming = if king == 0 { 0 } else { self.aiming_at(lowest(king), !self.turn as usize) };
        let cells = if aiming == 0 { !0 } else { self.check_line(aiming, lowest(king)) };
        let (free, captures) = (cells | king, cells | self.code.sequels());
        move |_, from| if free & bit(from) == 0 { (cells, captures) } else { (!0, !0) }
    }

    /// One of these men that checks the king, with his nerves. All cells, if there is none or a check depends on more.
    fn check_line(&self, men: u64, king: usize) -> u64 {
        let (them, code) = (!self.turn as usize, self.code);
        if code.checks_may_sleep || !code.has_plain_steps() {
            return !0;
        }
        let checker = each(men).find(|&man| self.attacks(them, man, king, self.filled()));
        checker.map_or(!0, |man| bit(man) | self.checks_nerves(them, man, king))
    }
}
