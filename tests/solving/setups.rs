//! What a problem's commands say about its position and its past.

use super::solutions;

#[test]
fn a_twin_treats_holes_as_part_of_the_position() {
    let rook_moves = |twinning: &str| {
        let men = format!("White Kh1 Ra1 Black Kh8 Pa2 ZeroPosition {twinning}");
        solutions(&[("Stipulation ~1 Condition Hole d1", &men)]).matches("1.Ra1-").count()
    };
    for (twinning, moves) in [
        ("Condition Circe", 2),
        ("Condition Hole f1", 2),
        ("Condition Hole c1", 1),
        ("Remove d1", 6),
        ("Move d1 f1", 4),
        ("Move h1 d1", 2),
        ("Add White Pd1 Move d1 e1", 3),
        ("Exchange d1 a2", 2),
        ("Move d1 a2", 6),
    ] {
        assert_eq!(rook_moves(twinning), moves, "{twinning}");
    }
}

#[test]
fn the_lines_of_a_grid_may_be_listed_in_any_order() {
    let moves = |cuts: &str| {
        let page = solutions(&[(&format!("Stipulation ~1 Condition Grid Orthogonal {cuts}"), "White Kb2 Black Kh8")]);
        page.matches("1.Kb2-").count()
    };
    for cuts in ["bd24", "42db", "b2d4", "2b4d", "d4b2f"] {
        assert_eq!(moves(cuts), 5, "{cuts}");
    }
}

#[test]
fn the_code_of_a_man_abbreviates_a_modality_outside_a_list_of_men() {
    let play = |condition: &str| {
        let page = solutions(&[(&format!("Stipulation x1 Condition {condition}"), "White Kh1 Qd2 Black Kh8 Sd4")]);
        page.lines().find(|line| line.contains("*d4")).unwrap_or(&page).trim().to_owned()
    };
    assert_eq!(play("Circe eq"), "1.Qd2*d4[+bSd6] + x !");
    assert_eq!(play("Circe April S m"), play("Circe April S"));
    assert_eq!(play("Circe April S RexInclusive m"), "1.Qd2*d4[+bSg1] + x !");
}

#[test]
fn a_stated_double_step_is_the_last_move_that_a_mummer_follows() {
    for (condition, key) in
        [("WhiteFollowMyLeader", "1.Rc7-e7"), ("WhiteSynchronMover", "1.Rc7-c5"), ("WhiteAntiSynchronMover", "1.a2-a4")]
    {
        let commands = format!("Stipulation ~1 Option EnPassant e7e6e5 Condition {condition}");
        let page = solutions(&[(&commands, "White Kb1 Rc7 Pa2 Black Kh8 Pe5")]);
        let keys: Vec<&str> = page.lines().filter_map(|line| line.trim().strip_suffix(" !")).collect();
        assert_eq!(keys, [key], "{condition}");
    }
}

#[test]
fn a_stated_last_move_need_not_be_one_that_a_pawn_can_make() {
    let commands = "Stipulation h#3 Option EnPassant d2e3f4 Condition AntiCirce";
    let page = solutions(&[(commands, "White Ke5 Sf5 Pe7f4 Black Kg8 Pd4f6")]);
    assert!(page.contains("1.d4*e3 ep.[bPe3->f7] Ke5*f6[wKf6->e1]"), "{page}");
}

#[test]
fn in_forsyth_notation_a_code_of_digits_is_white_unless_signed() {
    let moves = |man: &str| {
        let problem = format!("BeginProblem Stipulation ~1 Forsyth 4k3/48/4K2{man} EndProblem");
        dawson::solve(&problem).unwrap().matches("1.15h1-").count()
    };
    assert_eq!([".15", "+.15", "-.15"].map(moves), [2, 2, 0]);
}

#[test]
fn who_counts_as_unmoved() {
    let cases = [
        // Four turns of the board bring king and rook home.
        ("h002.5", "ActuatedRevolvingBoard", "Sd7", "1...Sd7-b6 2.Kh4-g3 Sg3-e2 3.Kb6-a5 0-0", true),
        ("h002.5", "ActuatedRevolvingBoard", "Sd7", "1...Sd7-b6 2.Kh4-g3 Ra8-a1 3.Kb6-b5 0-0", false),
        ("ser-003", "RoleExchange", "", "1. RoleExchange 2. RoleExchange 3.0-0", true),
        ("ser-003", "RoleExchange", "", "1. RoleExchange 2.Kd1-e1 3.0-0", false),
        // A capture makes a new rook, but a change of phase or of owners does not.
        ("h002.5", "FrankfurtChess", "Black Ph2", "1...Rh1-g1 2.h2-h1=R Rg1*h1 3.Ke8-d7 0-0", true),
        ("ser-003", "AndaInverse", "", "3.0-0", false),
        ("ser-004", "Circe", "White HalfNeutral Ra2", "hnRa3-a1=wh 3.0-0-0", false),
    ];
    for (stipulation, condition, more, line, is_played) in cases {
        let men = format!("Black Ke8 White Ke1 Rh1 {more}");
        let play = solutions(&[(&format!("Stipulation {stipulation} Condition {condition}"), &men)]);
        let play = play.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(play.contains("0-0"), "{play}");
        assert_eq!(play.contains(line), is_played, "{condition}: {line}");
    }
}

#[test]
fn the_blocks_of_a_grid_are_numbered_without_gaps() {
    for (shape, top) in
        [("", "8  12  12  13  13  14  14  15  15"), ("Orthogonal cf25", "8   6   6   6   7   7   7   8")]
    {
        let problem = format!("Stipulation x1 Pieces White Ka1 Black Kh1 Condition GridChess {shape} Option WriteGrid");
        let page = dawson::solve(&format!("BeginProblem {problem} EndProblem")).unwrap();
        assert!(page.contains(top), "{page}");
    }
}
