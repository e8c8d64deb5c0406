//! Solutions that random play seldom makes, each of which needs an exception in some shortcut.

use super::soundness_tests::{assert_solved, has_line, solve_both_ways};
use crate::board::Board;

/// Few moves lead to Black's own goal, so those alone are followed.
#[test]
fn reciprocal_play_keeps_the_lines_to_both_goals() {
    assert_solutions(&[
        ("White Kh7 Rb6 Sa3 Black Kf8 Rf1 Bf7 Pc5e7", "reci-h#2", "f7g6 h7h8 f1h1"),
        ("White Kf8 Qc2 Sh4 Black Kh8 Rh7 Bg6", "reci-h(=)#2", "h7h4 c2e4 h4e4"),
        ("White Kg8 Qc3 Sf8 Black Ke8 Rb5 Sf5", "reci-h#2.5", "f8g6 b5b7 g6h8 f5h6"),
    ]);
}

/// Random play seldom stops both sides, or the mover by mate.
#[test]
fn play_that_stops_the_mover_has_the_solutions_of_the_plain_search() {
    let problems = [
        ("White Kg2 Black Kb7 Condition Madrasi RexInclusive", "h==2"),
        ("White Kh8 Pa4e5f7h6 Black Kf8 Pa7e7", "h==2"),
        ("White Kh8 Pa3e5f7h7 Black Kf8 Pa7e7", "ser-h==3"),
        ("White Ka1 Black Ka3 Ra4", "h!#2"),
        ("White Kh8 Black Kh1 Qg2 Pf6 Condition NoCapture", "h!#2"),
        ("White Kh8 Black Kh2 Qg2 Pg7 Condition Circe", "h!#2"),
        ("White Kf5 Qd7 Black Kh8 Qg7", "ser-h!#3"),
        ("White Kh6 Ph5 Black Kf7", "ser-!=4"),
        ("White Kh7 Ph6 Black Ke6", "h!=2"),
        ("White Kb3 Ba5 Pa2 Black Kd1 Qg4 Rf1", "h##2"),
        ("White Kg3 Black Kd3 Rd7 Pe4 Condition NoCapture", "ser-h##3"),
        ("White Ke1 Ra1 Black Kh1 Qa3 Rf4", "h##!2"),
        ("White Kf1 Ra1 Black Kh1 Qa3 Rd3", "ser-h##!3"),
    ];
    assert_solved(&problems);
}

/// In each of these a check refutes one line, and is then tried first in another, where it loses.
#[test]
fn a_checking_killer_is_searched_and_not_trusted() {
    let problems = [
        ("White Ke1 Qd4 Rd5 Bc3 Black Kf3 Ra2", "sx4", 19),
        ("White Kh1 Qb4 Sg5 Pc3 Black Kg3 Qb5d2 Rc2 Condition Grid", "r#4", 16),
    ];
    for (men, stipulation, keys) in problems {
        assert_eq!(solve_both_ways(0, &format!("Pieces {men}"), stipulation).len(), keys, "{men}");
    }
}

#[test]
fn rare_last_moves_are_not_lost() {
    let problems = [
        // En passant opens a line through the victim's cell.
        ("White Ka1 Ra5 Pd5 Bh7 Pg3h3 Black Kh5 Ph6e7b7", "h#2", "b7b6 a5b5 e7e5 d5e6"),
        ("White Kh1 Ra5 Bb1 Sf4 Pf5g3 Black Kh5 Rh6 Pg7g4a7 Sg6", "h#2", "g6f4 a5e5 g7g5 f5g6"),
        // Castling mates.
        ("White Ke1 Rh1 Sd5 Black Kf4 Re4g4 Pe5g5e3g3 Sa8", "h#2", "f4f3 d5c3 f3f4 e1g1"),
        // Only a double check mates, since either check alone could be parried.
        ("White Ka1 Re1 Se4 Black Ke8 Qd8 Rf8 Bd7 Sh5 Pf7a7", "h#2", "a7a6 a1a2 a6a5 e4f6"),
        // The rook beside the king could parry if it were not pinned.
        ("White Ka1 Bb2 Rc2 Black Kh8 Rg7 Ph7a7", "h#2", "a7a6 a1a2 a6a5 c2c8"),
        // Stalemate by the pin of a promoted man.
        ("White Kb3 Rh2 Black Ka1 Pb2 Pc2", "h=2", "b2b1 h2h1 c2c1 h1c1"),
        // The victim is reborn on the last flight, whether it has just moved or not. A neutral one guards it.
        ("White Ka1 Se5 Black Kh8 Sf7 Pa7g7h7 Condition Circe", "h#1", "a7a6 e5f7"),
        ("White Ka1 Se5 Black Kh8 Sd8 Pg7h7 Condition Circe", "h#1", "d8f7 e5f7"),
        ("White Ka1 Bb2 Rd4 Black Kh8 Pa7 Neutral Ph4 Condition Circe", "h#1", "a7a6 d4h4"),
        // A man offers itself, so that its capturer may go on.
        ("White Ke4 Qc6 Se8 Black Kd1 Sb5 Condition AntiCirce", "h#1", "b5d4 e4d4"),
        ("White Kf5 Rh7 Ph3 Black Kh2 Rg1 Condition Take&MakeChess", "h#1", "g1g4 h3g8"),
        // It has just promoted, or its capture opens a line.
        ("White Kh5 Pg7 Bf6 Black Kg8 Ph7a2 Condition Take&MakeChess", "h#1", "a2a1 f6a2"),
        ("White Kc4 Qf4 Re3 Bh8 Black Ka1 Sc2 Condition Take&MakeChess", "h#1", "c2d4 f4b3"),
        // The capturer uncovers a check, and guards flights from where it is reborn.
        ("White Ke1 Bc6 Rf3 Pf2 Black Kg2 Be4 Pf5g5 Condition AntiCirce", "h#1", "e4d3 f3d3"),
        // Only the pawn that the mover leaves behind gives check.
        ("White Kf7 Sg7 Black Kh8 Ph7a7 Condition Sentinelles", "h#1", "a7a6 g7e6"),
    ];
    assert_solutions(&problems);
}

#[test]
fn rare_last_moves_by_lent_walks_are_not_lost() {
    assert_solutions(&[
        // A flight is guarded by a borrowed walk, or by the one that the king would lend from there.
        ("White Ke5 Bc8e8 Qc7 Black Kf8 Condition AnnanChess", "h#1", "f8g8 e8a4"),
        ("White Kg4 Rb1e4 Sd2 Qg2 Black Kd1 Condition FaceToFace", "h#1", "d1c2 e4c4"),
        ("White Ka5 Bb6c8 Black Ka8 Sc5 Condition FaceToFace", "h#1", "c5a4 c8b7"),
        // The move before lends its walk to the mate, takes the king's away, or leaves a line with one man on it.
        ("White Se8 Bh6 Black Kh8 Qg8 Condition BackToBack Option NoWk", "h#1", "g8g6 h6g7"),
        ("White Kh6 Pe7 Bf7 Black Kh4 Sh5 Condition AnnanChess", "h#1", "h5g3 f7e6"),
        ("White Ka4 Sb1 Rd1 Black Ka1 Qc1 Condition AnnanChess", "h#1", "c1e3 b1d2"),
        // A line from a phantom's own cell is opened.
        ("White Kd3 Sa3 Ba6 Ra2c6 Black Ka4 Condition PhantomChess", "h#1", "a4a5 a3c2"),
        // The make is a double step before a capture en passant, or a castling.
        ("White Kf8 Pd5b7 Black Kc6 Pa7 Condition Make&TakeChess", "h#1", "a7a5 b7a6"),
        ("White Be8 Sf8 Black Kh7 Rh8h5 Condition Make&TakeChess Option NoWk", "h#1", "h5a5 f8g6"),
        // The victim has just moved, and its capturer could not have gone there quietly.
        ("White Kc8 Sg7 Black Ka5 Bh1 Condition Make&TakeChess", "h#1", "h1c6 g7c6"),
    ]);
}

#[test]
fn discovered_checks_are_not_lost_where_checks_act_or_are_reversed() {
    assert_solutions(&[
        // The knight exposes its own king to a rook, or to a knight that captures as one.
        ("White Ka1 Sa4 Pg2 Black Kh8 Ra8 Condition VogtlaenderChess", "ser-+2", "g2g3 a4c3"),
        ("White Ka1 Sa4 Pg2 Black Kh8 Sa8 Condition VogtlaenderChess BoleroInverse", "ser-+2", "g2g3 a4b6"),
        // It uncovers the rook, which then turns the pawn.
        ("White Kh1 Ra2 Sa4 Pg3 Black Ka8 Pc2 Condition MasandGeneralised", "ser-+2", "g3g4 a4c3"),
        // It checks as the bishop that it becomes.
        ("White Kh1 Sd3 Pg3 Black Kh8 Condition MasandGeneralised ChameleonChess", "ser-+2", "g3g4 d3b2"),
    ]);
}

#[test]
fn a_king_may_be_mated_with_flights_if_he_keeps_two_men_from_paralysis() {
    assert_solutions(&[
        // The last move but one puts him between the rooks, or brings one of them; a promotion brings the other.
        ("White Kc5 Ra4 Sd4 Black Kb3 Rd3 Condition Isardam TypeB", "h#1", "b3c3 a4a3"),
        ("White Kg4 Re6 Be7 Pa6 Black Kd7 Rb8 Be5 Ph2 Condition Isardam TypeB", "h#1", "b8d8 e6d6"),
        ("White Kh5 Be2g5 Pa7 Black Kc8 Rf3 Condition Isardam TypeB", "h#1", "f3f8 a7a8"),
        // His own man would be paralysed, or would paralyse.
        ("White Kc8 Se6 Be8 Black Kb5 Ra7 Condition Leffie", "h#1", "a7a4 e6d4"),
        ("White Ke7 Qe5 Ra5d6 Black Ka6 Bd8 Condition Leffie", "h#1", "a6b6 e5c5"),
        // The men are nightriders.
        ("White Ka5 Bh8 Pd7 Nb4 Black Kd5 Sb1 Rc4 Ba3 Nd2 Condition Isardam", "h#1", "d2f6 d7d8"),
    ]);
}

#[test]
fn a_pawn_that_checks_under_masand_turns_one_that_it_attacks_en_passant() {
    assert_solutions(&[("White Kh8 Pg4h4 Gf5 Black Kh6 Pf7 Condition Masand", "h#1.5", "f5h3 f7f5 g4g5")]);
}

#[test]
fn rare_rebirths_in_last_moves_are_not_lost() {
    assert_solutions(&[
        // The victim fills the last flight, guards as a neutral man, or is the hurdle of the check.
        ("White Kh5 Se8 Qf8 Black Kh8 Rh6 Qg8 Condition Circe RexInclusive", "h#1", "h8h7 h5h6"),
        ("White Ka8 Re8 Sb8 Black Kc8 Sc6 Neutral Qa6 Condition Circe RexInclusive", "h#1", "c8c7 b8a6"),
        ("White Kf8 Gb2 Ra3 Pg6 Black Kh8 Pg4 Condition FrischaufCirce", "h#1", "g4g3 a3g3"),
        // A long castling takes it one file to the right.
        ("White Ke1 Ra1a8 Qb6 Black Kc8 Bc6 Condition ParrainCirce", "h#1", "c6a8 e1c1"),
        // A king's step would bring it back as a hurdle, or as the enemy that checks him.
        ("White Kb8 Sf6 Ga7 Pd7 Black Kd8 Gg8 Condition ParrainCirce", "h#1", "g8c8 d7c8"),
        ("White Ka1 Pe3 Black Kb3 Bb6 Pd5 Condition ParrainCirce", "h!=1", "b6d4 e3d4"),
    ]);
}

/// The capture frees a rook for the neutral pawn, which has waited for one.
#[test]
fn a_check_by_a_pawn_that_waited_to_promote_is_not_lost() {
    let men = "White Kh3 Pa5 Black Kh1 Qd8 Rb6c8 Be8f8 Sg8h8 Pb4 Neutral Pa1 Condition SingleBox Type2";
    assert_solutions(&[(men, "h+1", "b4b3 a5b6")]);
}

/// Any step would make Black's king a third rook.
#[test]
fn a_flight_is_not_free_if_the_king_may_not_become_what_it_makes_him() {
    let men = "White Ke1 Ra1 Black Ke8 Ra8b8 Condition ChameleonChess K R SingleBox";
    assert_solutions(&[(men, "ser-#2", "e1d1 d1d7")]);
}

#[test]
fn a_series_is_charged_no_needless_move_of_a_bystander() {
    assert_solutions(&[
        // The knight would parry, but for the bishop.
        ("White Ke6 Ra1 Bb5 Black Kh8 Sd7", "ser-h#3", "h8g8 g8f8 f8e8 a1a8"),
        // The knight stands where the rook mates.
        ("White Ke6 Rc1 Black Kh8 Sc8", "ser-h#3", "h8g8 g8f8 f8e8 c1c8"),
        // One pawn leaves the file behind the other.
        ("White Kh6 Pc4c5 Black Kh8 Pb5", "ser-#4", "c4b5 b5b6 b6b7 b7b8"),
    ]);
}

#[test]
fn rare_detours_are_not_lost() {
    assert_solutions(&[
        // The rook has been reborn, or keeps its kind where any other move of it would not.
        ("White Ke1 Ra6 Sc1 Black Kf3 Re4g4 Pe3g3h7 Sb8 Condition Circe", "ser-h#3", "b8a6 h7h6 h6h5 e1g1"),
        ("White Ke1 Rh1 Sc1 Black Kf3 Re4g4 Pe3g3a7 Condition ChameleonChess", "ser-h#3", "a7a6 a6a5 a5a4 e1g1"),
        // The victim of the last move fills a flight.
        ("White Kh5 Ra6 Black Kb7 Sd4 Condition Circe", "ser-h#3", "d4b5 b5a7 b7a8 a6a7"),
        // A man is reborn where it promotes, where it has promoted, or by the cell of a pawn taken en passant.
        ("White Kg2 Pd4 Black Ka3 Qf8 Condition AntipodeanCirce", "ser-h#3", "f8b4 b4d4 d4a4 h8b2"),
        (
            "White Kh1 White Frischauf Se2 Black Ka8 Rb8 Pa7b7d5 Condition FrischaufCirce",
            "ser-h#3",
            "d5d4 d4d3 d3e2 e8c7",
        ),
        (
            "White Kh1 Ba2 Sd3 Pe5 Black Kf5 Pd7e6f6g6g5g4f4h7 Condition SymmetryAntiCirce",
            "ser-h#3",
            "h7h6 h6h5 d7d5 e5d6",
        ),
        // A fairy pawn promotes, and a locust lands beyond its victim.
        ("White Kh7 Rf8 BPf7 Black Kg5", "h#2", "g5f5 h7h6 f5f6 f7e8"),
        ("White Ke5 Qf2 Lg4 Black Kh5 Qg2", "ser-#4", "e5d4 g4g1 d4c3 f2h2"),
    ]);
}

/// Each problem is its men, its stipulation and one of its solutions.
fn assert_solutions(problems: &[(&str, &str, &str)]) {
    let cell = |name: &str| Board::standard().named(name).expect("the lines name cells");
    for (men, stipulation, line) in problems {
        let line: Vec<_> = line.split(' ').map(|mv| (cell(&mv[..2]), cell(&mv[2..]))).collect();
        assert!(has_line(&solve_both_ways(0, &format!("Pieces {men}"), stipulation), &line), "{men}");
    }
}
