//! Fine points of the Circe family.

use super::solutions;

#[test]
fn capturers_that_change_or_leave_under_circe() {
    insta::assert_snapshot!(solutions(&[
        // The kamikaze rook is its own capturer, so h8 is its square, and its victim is lost.
        ("Stipulation hx0.5 Option HalfDuplex Condition CouscousCirce", "White Kg2 Sd4 Black Kd7 Black Kamikaze Re4"),
        // The rook is lost as h1 is occupied, but it still names its victim's square.
        ("Stipulation x1 Condition CouscousCirce", "White Kh1 White Kamikaze Rh6 Black Kf4 Qh7"),
        // Neither knight has a cage.
        ("Stipulation x1 Condition CageCirce", "White Ka1 White Kamikaze Sd4 Black Kh8 Se6"),
        // The rook is reborn as the pawn that took it, on the square of the new queen, where it promotes.
        ("Stipulation x1 Condition Circe Couscous Clone PromOnly Q", "White Kh4 Ph7 Black Kc7 Rg8"),
        // After a traditional name, PWC is a condition and no modality.
        ("Stipulation x1 Condition MarsMirrorCirce PWC", "White Ka3 Sc3 Black Kh8 Pc6"),
    ]));
}

#[test]
fn take_and_make_with_other_modalities() {
    insta::assert_snapshot!(solutions(&[
        // The white pawn goes forward, though it is reborn in White's own move.
        ("Stipulation hzd1 1 Condition Circe Take&Make LastMove", "White Ke1 Pc6 Black Kc5"),
        // The knight may land on the pawn.
        ("Stipulation x1 Condition Circe Take&Make Assassin", "White Kh1 Ra1 Pb6 Black Kh8 Sa8"),
        // The pawn's one square, c6, is shifted to f3, which is occupied.
        ("Stipulation x1 Condition Circe Take&Make Diametral", "White Kc8 Pb5 Black Kf3 Pc7 Pc5"),
    ]));
}

#[test]
fn the_make_of_a_reborn_man_obeys_the_other_conditions() {
    insta::assert_snapshot!(solutions(&[
        // The bishop must leave its box of the grid, so it is not reborn on e8.
        ("Stipulation x1 Condition CirceTake&Make GridChess", "White Kh1 Rf1 Black Kb5 Bf7"),
        // The rook keeps to its colour.
        ("Stipulation x1 Condition CirceTake&Make MonochromChess", "White Ka1 Bc3 Black Kh7 Rb4"),
        // The knight on the f-file moves as a bishop.
        ("Stipulation x1 Condition CirceTake&Make Bolero", "White Kf4 Qa1 Black Kb5 Sf6"),
    ]));
}

#[test]
fn a_capturer_that_relaxed_anticirce_cannot_bring_back_is_lost() {
    insta::assert_snapshot!(solutions(&[
        // After 1.Sxf2 there is nothing to capture on f2, as b8 is occupied.
        ("Stipulation hx1 Condition AntiCirce Relaxed", "White Kb8 Sh3 Pf2 Black Kd5 Sh1"),
        // The queen is gone, and gives no check.
        ("Stipulation x1 Condition AntiCirce Relaxed", "White Kf8 Qh7 Sd1 Black Kc8 Bc7"),
    ]));
}

#[test]
fn a_capturer_that_waits_to_be_reborn_still_checks() {
    insta::assert_snapshot!(solutions(&[
        // As d1 is occupied, Black can move only by capturing the queen.
        ("Stipulation +1 Condition AntiCirce LastMove", "White Ke8 Qb8 Sd1 Black Ka5 Bb6"),
        // The same for a battery.
        ("Stipulation x1 Condition AntiCirce LastMove", "White Ke8 Ra1 Ba3 Sc1 Black Ka7 Pb4"),
    ]));
}

#[test]
fn a_waiting_capturer_that_captures_again_waits_where_it_was_reborn() {
    let play = solutions(&[("Stipulation ser-hx2 Condition AntiCirce LastMove", "White Kh1 Pc5e5g7 Black Kb2 Rc3")]);
    assert!(play.contains("2.Rc5*e5[bRe5->h8] + g7*h8=Q + x"), "{play}");
}

#[test]
fn a_waiting_king_can_be_tried_on_another_square() {
    for (rules, men) in [
        ("AntiCirce Parrain Assassin CastlingChess", "White Kd2 Pe3 Black Kb4 Qb3 Pb7 Neutral Qf7"),
        ("AntiCirce Parrain Turncoats StrictSAT", "White Kd3 Rd5 Bb2 Black Kd4 Pc7 Neutral Qc4"),
    ] {
        let play = solutions(&[(&format!("Stipulation hx1.5 Condition {rules}"), men)]);
        assert!(play.contains("solution finished"), "{play}");
    }
}

#[test]
fn a_free_choice_of_square_is_the_same_after_a_shift() {
    let moves = |condition: &str| {
        let page = solutions(&[(
            &format!("Stipulation x1 Condition {condition} Hole h1"),
            "White Kc3 Rd1 Pb6c7 Black Kh5 Sd4",
        )]);
        page.lines().filter(|line| line.contains("*d4")).map(str::to_owned).collect::<Vec<_>>()
    };
    for free in ["Circe Super", "Circe Cage", "AntiCirce Super"] {
        assert!(moves(free).iter().any(|line| line.contains("a8]")), "{free}");
        for shift in ["Diametral", "VerticalMirror"] {
            assert_eq!(moves(&format!("{free} {shift}")), moves(free), "{free} {shift}");
        }
    }
}
