//! Popeye's language as people write it, rightly and wrongly.

use crate::support::{Desk, MATE_IN_ONE, Run, file, solve};

fn solve_bytes(bytes: impl AsRef<[u8]>) -> Run {
    Desk::with("p.inp", bytes).run("p.inp")
}

#[test]
fn a_file_gives_the_same_however_it_was_saved() {
    let clean = file(&["Title Étude à trois\nStipulation #1\nPieces White Kb6 Rh1\nBlack Ka8\nTwin Move h1 g1"]);
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved = [
        format!("\u{feff}{}\x1a", clean.replace('\n', "\r\n")).into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        clean.chars().map(|c| c as u8).collect(),
        utf16,
        format!("Hello,\nbegin with this:\n{clean}Thanks\n").into_bytes(),
        b"beg tit \xc9tude \xe0 trois\nSTIP #1; pie wh kB6,rh1 bl Ka8 twin mov h1 g1 end".to_vec(),
        clean.replace("Pieces White Kb6 Rh1\nBlack Ka8", "Forsyth k7/8/1K6/39R").into_bytes(),
    ];
    let expected = solve_bytes(&clean).all();
    assert!(expected.contains("1.Rg1-g8 # !") && expected.contains("Étude à trois"), "{expected}");
    for bytes in saved {
        assert_eq!(solve_bytes(&bytes).all(), expected, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn each_fault_is_shown_in_its_place_and_costs_one_problem() {
    let faults = [
        "Condition Madrasy",
        "Condition MarsCirce Mirorr",
        "Condition Anti",
        "Option SetPlya",
        "Option Defence twelve",
        "Option Duplex HalfDuplex",
        "Forderung #2",
        "Pieces White Xf1",
        "Pieces White Ri9",
        "Forsyth 64Q",
        "Stipulation h#2.3",
        "Define K King WF",
        "Protocol .profile",
        "Twin Move f1 f2",
        "Twin Shift a1 a2",
        "Twin Rotate 45",
        "Twin Move h1 g1 Option Try",
        "Twin",
        "Pieces White Kc1",
    ];
    let mut problems: Vec<String> =
        faults.iter().map(|fault| format!("Option NoBoard {MATE_IN_ONE}\n{fault}")).collect();
    problems.push(format!("Option NoBoard {MATE_IN_ONE}"));
    let run = solve(&problems.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!((run.status, run.out.matches("1.Rh1-h8").count()), (Some(2), 1));
    insta::assert_snapshot!(run.err);
}

#[test]
fn the_options_that_change_no_answer_in_popeye_change_none_here() {
    let run = solve(&[&format!("Option Search MultiSolutions NoSymmetry unpublishedoption {MATE_IN_ONE}")]);
    assert_eq!((run.status, run.out), (Some(0), solve(&[MATE_IN_ONE]).out));
}

#[test]
fn a_missing_end_is_a_warning() {
    let run = solve_bytes(format!("BeginProblem\n{MATE_IN_ONE}\n"));
    assert_eq!((run.status, run.err.as_str()), (Some(0), "p.inp:2: warning: EndProblem is missing\n"));
    assert!(run.out.contains("1.Rh1-h8 # !"));
}

#[test]
fn a_forsyth_rank_of_another_length_is_a_warning() {
    let run = solve(&["Stipulation #1 Forsyth k6/9/1K6/39R/8"]);
    assert!(run.status == Some(0) && run.err.starts_with("p.inp:2:26: warning: the rank before"), "{}", run.err);
    assert_eq!(run.out, solve(&[MATE_IN_ONE]).out);
}

#[test]
fn a_huge_problem_is_refused_by_its_limit() {
    let run = solve(&[&"Remark a long note\n".repeat(100_000), MATE_IN_ONE]);
    assert!(run.err.contains("at most 1 MiB") && run.out.contains("1.Rh1-h8 # !"), "{}", run.err);
}

#[test]
fn mars_circe_has_its_french_and_italian_names() {
    let names = [
        ("Circé martien", "MarsCirce"),
        ("circe marziani", "MarsCirce"),
        ("Circe martien maléfique", "MarsCirce Mirror"),
        ("Circé martien symétrique", "MarsCirce Symmetry"),
        ("CIRCÉ MARTIEN SYMÉTRIQUE VERTICAL", "MarsCirce VerticalSymmetry"),
        ("Circé martien Colonne", "MarsCirce Column"),
        ("Circé martien Diagramme blanc", "WhiteMarsCirce Diagram"),
        ("Circé martien noir symetrique", "BlackMarsCirce Symmetry"),
    ];
    for (foreign, english) in names {
        let [foreign, english] = [foreign, english].map(|name| {
            solve(&[&format!("Stipulation x2 Option NoWk NoBk Pieces White Bd7 Black Pg4e6 Condition {name}")])
        });
        assert_eq!((foreign.status, foreign.all()), (Some(0), english.all()));
    }
}

#[test]
fn a_man_of_ones_own_moves_as_defined() {
    let run = solve(&["Define X Wazir W Stipulation ~1 Option NoWk NoBk Pieces White Xa1"]);
    let moves: Vec<&str> = run.out.lines().filter(|line| line.ends_with('!')).map(str::trim).collect();
    assert_eq!(moves, ["1.Xa1-b1 !", "1.Xa1-a2 !"]);
}

#[test]
fn royal_belongs_to_the_first_code_after_it() {
    let run = solve(&["Stipulation ~1 Pieces White Royal Ga1 Pb2 Black Kh8"]);
    assert!(run.out.contains(" Royal a1\n") && run.out.contains("1.b2-b3"), "{}", run.all());
}

#[test]
fn imitators_named_after_a_to_b_are_part_of_the_goal() {
    let game = "Condition Imitator d4 Pieces White Ka5 Black Ka8 Stipulation a=>b1 Pieces White Ka4 Black Kb8 Condition Imitator";
    let solves = |square| solve(&[&format!("{game} {square}")]).out.contains("1.Ka8-b8[Ie4] Ka5-a4[Ie3]");
    assert_eq!([solves("e3"), solves("e2")], [true, false]);
}
