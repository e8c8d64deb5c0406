//! Conditions that turn check around, or widen it.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[
    Entry::new("VogtlaenderChess", "A side is in check when it attacks the other side's king.", |_| rule(Vogtlaender))
        .example("Stipulation #1\nPieces White Kc2 Rc1 Rb6 Black Ka2 Bb4 Bc3\nCondition VogtlaenderChess"),
    Entry::new("AntiKings", "A king is in check when it is not attacked.", |_| {
        rule(Redefined {
            rank: 30,
            spares_royals: true,
            test: |referee, side, usual| referee.position.king(side).is_some() && !usual.holds(referee, side),
        })
    })
    .example("Stipulation +1\nPieces White Ka1 Pg7 Black Kh8 Ra8\nCondition AntiKings"),
    Entry::new("Bicolores", "A king is in check from its own men too.", |_| {
        rule(Redefined { rank: 40, spares_royals: false, test: from_either_side })
    })
    .example("Stipulation #1\nPieces White Kf3 Rd2 Black Kg1 Rh6 Sg3\nCondition Bicolores"),
    Entry::new(
        "Pepo",
        "A king is in check only from two men at once, neither of them a king, and cannot move while any enemy \
         observes it.",
        |_| rule(Pepo),
    )
    .example("Stipulation h#1\nPieces White Kg7 Rb3 Re2 Black Kh1 Bc7\nCondition Pepo"),
    Entry::new(
        "BrunnerChess",
        "An attack on a king is no check if, after its capture, the capturer's own king could be captured in return.",
        |_| rule(Brunner),
    )
    .example("Stipulation #1\nPieces White Kc5 Rb8 Black Ka4\nCondition BrunnerChess"),
];

fn from_either_side(referee: &mut Referee, side: Side, usual: CheckTest) -> bool {
    usual.holds(referee, side)
        || referee.position.royals(side).into_iter().any(|royal| referee.is_observed(side, royal, Level::Check))
}

struct Vogtlaender;

impl Rule for Vogtlaender {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.defines_check(10);
        (wiring.book.royals_spared, wiring.book.check_is_reversed) = (true, true);
        wiring.promises(&[Promise::CheckNeedsSomeAttack]);
        Ok(())
    }

    fn check(&self, referee: &mut Referee, side: Side, usual: CheckTest) -> bool {
        usual.holds(referee, !side)
    }
}

struct Redefined {
    rank: u8,
    spares_royals: bool,
    test: fn(&mut Referee, Side, CheckTest) -> bool,
}

impl Rule for Redefined {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.defines_check(self.rank);
        wiring.book.royals_spared |= self.spares_royals;
        Ok(())
    }

    fn check(&self, referee: &mut Referee, side: Side, usual: CheckTest) -> bool {
        (self.test)(referee, side, usual)
    }
}

struct Pepo;

impl Rule for Pepo {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.defines_check(60);
        wiring.book.royals_spared = true;
        wiring.bans_men();
        // Two attacks are more than one.
        wiring.promises(&[Promise::CheckNeedsAttack]);
        Ok(())
    }

    fn allows_man(&self, referee: &mut Referee, side: Side, cell: Cell) -> bool {
        !referee.position.man(cell).is_royal() || !referee.is_observed(!side, cell, Level::Geometry)
    }

    fn check(&self, referee: &mut Referee, side: Side, _: CheckTest) -> bool {
        let men = referee.position.side(!side) - referee.position.all_royals();
        referee.position.royals(side).into_iter().any(|royal| {
            let mut first = None;
            referee
                .any_sight(!side, men, royal, Level::Check, |_, sight| *first.get_or_insert(sight.from) != sight.from)
        })
    }
}

struct Brunner;

impl Rule for Brunner {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.bans_sights(Level::Check);
        Ok(())
    }

    fn allows_sight(&self, referee: &mut Referee, side: Side, sight: &Move) -> bool {
        let is_safe =
            |referee: &mut Referee| referee.any_outcome(sight, Guard::Regicide, |after| !after.in_check(side));
        referee.position.king(side).is_none() || referee.with_turn(side, |referee| referee.nested(is_safe))
    }
}
