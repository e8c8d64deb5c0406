//! Kings that walk otherwise while they are attacked.

use super::super::prelude::*;

const VAULTERS: &[Param] = &[Param::Kind, Param::Word("Transmuting")];

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "TransmutedKings",
        "An attacked king walks like the men that attack it, and not like a king.",
        transmuted,
    )
    .example("Stipulation h#1.5\nPieces White Kf3 Bh4 Black Kh1\nCondition TransmutedKings"),
    Entry::new("WhiteTransmutedKing", "TransmutedKings for White alone.", transmuted)
        .example("Stipulation h#1.5\nPieces White Kf5 Re5 Black Kh3 Rh5\nCondition WhiteTransmutedKing"),
    Entry::new("BlackTransmutedKing", "TransmutedKings for Black alone.", transmuted)
        .example("Stipulation h#1.5\nPieces White Kc2 Sd4 Sa4 Black Ka1\nCondition BlackTransmutedKing"),
    Entry::new("ReflectiveKings", "An attacked king walks like the men that attack it, and like a king.", reflective)
        .captioned(|_, language| {
            Some(
                ["ReflectiveKings", "WhiteReflectiveKing", "BlackReflectiveKing"]
                    .map(|name| Group::Condition.spell(name, language))
                    .join("\n"),
            )
        })
        .example("Stipulation h#2\nPieces White Kh2 Qe1 Qf3 Black Kf1 Bf2\nCondition ReflectiveKings"),
    Entry::new("WhiteReflectiveKing", "ReflectiveKings for White alone.", reflective)
        .example("Stipulation x1\nPieces White Kc8 Rd8 Se2 Black Ka6 Rc4 Sa4\nCondition WhiteReflectiveKing"),
    Entry::new("BlackReflectiveKing", "ReflectiveKings for Black alone.", reflective)
        .example("Stipulation h=1\nPieces White Ka6 Qa5 Bd3 Black Ka4\nCondition BlackReflectiveKing"),
    Entry::new(
        "VaultingKings",
        "An attacked king also walks like the men that follow, or like an equihopper if none does. With Transmuting \
         it then walks only so.",
        vaulting,
    )
    .takes(VAULTERS)
    .captioned(caption)
    .example("Stipulation h#1\nPieces White Kc3 Rd6 Ra7 Black Ka4\nCondition VaultingKings"),
    Entry::new("WhiteVaultingKing", "VaultingKings for White alone.", vaulting)
        .takes(VAULTERS)
        .captioned(caption)
        .example("Stipulation x1\nPieces White Ka1 Black Kh8 Rh1 Pa2 Pa3\nCondition WhiteVaultingKing"),
    Entry::new("BlackVaultingKing", "VaultingKings for Black alone.", vaulting)
        .takes(VAULTERS)
        .captioned(caption)
        .example("Stipulation h#1.5\nPieces White Kh4 Rb2 Rc8 Black Kh2 Qg2\nCondition BlackVaultingKing"),
];

fn transmuted(args: &Args) -> Result<Box<dyn Rule>, Refusal> {
    rule(Attacked { side: args.side(), keeps_own: false, walks: Vec::new(), asking: Latch::SHARED })
}

fn reflective(args: &Args) -> Result<Box<dyn Rule>, Refusal> {
    rule(Attacked { side: args.side(), keeps_own: true, walks: Vec::new(), asking: Latch::SHARED })
}

fn vaulting(args: &Args) -> Result<Box<dyn Rule>, Refusal> {
    let walks = if args.kinds().is_empty() { vec![Kind::built_in("eq")] } else { args.kinds() };
    rule(Attacked { side: args.side(), keeps_own: !args.has("Transmuting"), walks, asking: Latch::SHARED })
}

fn caption(args: &Args, language: Language) -> Option<String> {
    let kinds = args.kinds().into_iter().filter(|_| args.kinds() != [Kind::built_in("eq")]);
    let text = kinds.fold(args.keyword(language), |text, kind| text + " " + args.code(kind, language).trim_start());
    Some(if args.has("Transmuting") { text + "-" + &args.code(Kind::KING, language) } else { text })
}

struct Attacked {
    side: Option<Side>,
    keeps_own: bool,
    /// What the king walks like; if empty, like its attackers.
    walks: Vec<Kind>,
    /// While the attackers of one king are sought, every king walks as it usually does.
    asking: Latch,
}

impl Attacked {
    fn binds(&self, side: Side, man: Piece) -> bool {
        man.is_royal() && self.side != Some(!side)
    }
}

impl Rule for Attacked {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.powers_from(Level::Observation, 80);
        if self.walks.is_empty() {
            wiring.promises(&[Promise::OnlyRoyalsBorrow]);
            let sides = Side::BOTH.into_iter().filter(|&side| self.side != Some(!side));
            wiring.amounts_to(sides.map(|side| Law::KingBorrows { side, keeps_own: self.keeps_own }).collect());
        }
        Ok(())
    }

    fn borrowers(&self, referee: &Referee, side: Side) -> Cells {
        if self.side == Some(!side) { Cells::NONE } else { referee.position.all_royals() }
    }

    fn may_lend_aim(&self, referee: &Referee, side: Side, man: Piece, cell: Cell, target: Cell) -> bool {
        let (position, aims) = (&referee.position, |kind: Kind| referee.aims(side, kind, cell, target));
        self.binds(side, man)
            && match self.walks.is_empty() {
                true => position.side(!side).into_iter().any(|enemy| aims(position.man(enemy).kind)),
                false => self.walks.iter().copied().any(aims),
            }
    }

    /// Any move may bring or end an attack on a king, but that matters only if some walk of his could aim.
    fn lending_cells(&self, referee: &Referee, side: Side, cell: Cell, target: Cell) -> Cells {
        let man = referee.position.man(cell);
        if self.binds(side, man) && referee.may_aim(self, side, man, cell, target) { Cells::ALL } else { Cells::NONE }
    }

    fn powers(&self, referee: &mut Referee, side: Side, cell: Cell, powers: &mut Powers) {
        if !self.binds(side, referee.position.man(cell)) {
            return;
        }
        let attackers = referee
            .latched(self.asking, |referee| referee.observing_kinds(!side, cell, Level::Observation))
            .unwrap_or_default();
        if !attackers.is_empty() {
            powers.retain(|_| self.keeps_own);
            let walks = if self.walks.is_empty() { &attackers[..] } else { &self.walks[..] };
            powers.extend(walks.iter().map(|&kind| Power { kind, ..referee.own_power(side, cell) }));
        }
    }
}
