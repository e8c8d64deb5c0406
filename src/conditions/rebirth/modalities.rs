//! What each modality means, for the manual. `choices` reads them.

/// The modalities that answer one question about a rebirth.
pub struct Aspect {
    pub question: &'static str,
    /// Each keyword, and its meaning.
    pub modalities: &'static [(&'static str, &'static str)],
}

pub const ASPECTS: &[Aspect] = &[
    Aspect {
        question: "Where the man is reborn, in place of its square in the game array (one at most)",
        modalities: &[
            ("File", "On its rank in the game array, on the file of the capture."),
            ("Rank", "On its file in the game array, on the rank of the capture. Mirror cannot stand beside it."),
            ("Diagram", "Where it stood in the diagram."),
            ("Symmetry", "Opposite the capture square, through the centre."),
            ("VerticalSymmetry", "On the capture square mirrored between the d- and e-files."),
            ("HorizontalSymmetry", "On the capture square mirrored between the fourth and fifth ranks."),
            ("Antipodes", "Four files and four ranks from the capture square."),
            ("PWC", "Where the capturer came from."),
            ("CaptureSquare", "On the capture square."),
            ("Equipollents", "As far from the capture square, and in the same direction, as the move went."),
            ("Parrain", "As with Equipollents, but after the next move, and by the way that it went."),
            ("ContraParrain", "As with Parrain, in the opposite direction."),
            (
                "Take&Make",
                "One of its own moves from the capture square, a pawn going the captured side's way. Without such a \
                 move the capture is illegal. Under Assassin, Parachute or Volcanic it may end on an opponent.",
            ),
            ("Super", "On a square of the capturer's choice. Unless Strict holds, the rebirth may be declined."),
            ("Cage", "On a square of the capturer's choice from which the man could only capture, if there is one."),
        ],
    },
    Aspect {
        question: "Whose square counts",
        modalities: &[
            (
                "Mirror",
                "The square is that of a man of the other side. Equipollents and Parrain go the opposite way. A square \
                 that does not depend on the side stays the same.",
            ),
            ("Couscous", "The square is that of the other man in the capture."),
        ],
    },
    Aspect {
        question: "How that square is shifted (one at most)",
        modalities: &[
            ("Diametral", "To the opposite square, through the centre. Super and Cage still offer every square."),
            ("VerticalMirror", "To its mirror image between the d- and e-files, but for Super and Cage."),
            ("Frischauf", "A promoted man is reborn on the promotion square of the capture's file."),
        ],
    },
    Aspect {
        question: "When the man is reborn, if not in the capturing move (one at most)",
        modalities: &[("LastMove", "In the next move."), ("WaitCapture", "In the next move that captures.")],
    },
    Aspect {
        question: "What happens if the square is occupied (one at most)",
        modalities: &[
            ("Relaxed", "The man is lost. This is the default of Circe."),
            ("Strict", "The capture is illegal. This is the default of AntiCirce."),
            ("Assassin", "The occupant leaves the board. A threat to remove a king so is check."),
            ("Parachute", "The reborn man covers the occupant, which returns when the square is left."),
            ("Volcanic", "The reborn man waits beneath the occupant, and comes up when the square is left."),
        ],
    },
    Aspect {
        question: "What kind the man is reborn as (one at most)",
        modalities: &[
            ("Clone", "The kind of the other man in the capture, unless that is a king."),
            ("Chameleon", "The next in the cycle S, B, R, Q, or in the list of men that follows."),
            ("Einstein", "A captured man steps down the row Q, R, B, S, P, and a capturer steps up."),
            ("ReversalEinstein", "A captured man steps up the row P, S, B, R, Q, and a capturer steps down."),
        ],
    },
    Aspect { question: "For which side", modalities: &[("Turncoats", "The man changes sides once it is reborn.")] },
    Aspect {
        question: "Which men the rule concerns",
        modalities: &[
            ("RexInclusive", "Kings too."),
            ("RexExclusive", "No king."),
            ("April", "Only the kinds whose codes follow."),
        ],
    },
    Aspect {
        question: "Whether a man may capture on its own rebirth square, under AntiCirce",
        modalities: &[("Calvet", "It may. This is the default."), ("Cheylan", "It may not.")],
    },
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Group;

    #[test]
    fn every_modality_has_one_meaning() {
        let mut explained: Vec<&str> = ASPECTS.iter().flat_map(|aspect| aspect.modalities).map(|pair| pair.0).collect();
        let mut known: Vec<&str> = Group::Modality.keywords().map(|keyword| keyword.name()).collect();
        explained.sort_unstable();
        known.sort_unstable();
        assert_eq!(explained, known);
    }
}
