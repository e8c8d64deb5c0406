//! Each kind of play, goal and option, in a small position.

use super::solutions;

#[test]
fn battle_play() {
    insta::assert_snapshot!(solutions(&[
        ("Stipulation #2 Option Variations", "White Ke6 Rc4 Black Kf8"),
        ("Stipulation =2 Option Variations", "White Ke1 Rf4 Black Kg1"),
        ("Stipulation sx2 Option Variations", "White Kc1 Rg3 Pb5 Sc5 Black Ka1 Qa2 Pb7 Pd4"),
        ("Stipulation s+2 Option Variations", "White Kg2 Be1 Qc3 Qh2 Black Kd1 Qh4"),
        ("Stipulation rx2 Option Variations", "White Ka3 Rf8 Pc5 Pb3 Black Kb1"),
        ("Stipulation semi-r+2 Option Variations", "White Ke7 Sh6 Rg8 Black Kh7 Pf7"),
        ("Stipulation exact-#2 Option Variations", "White Kc5 Ra4 Re2 Black Kb8"),
        ("Stipulation exact-rx2 Option Variations", "White Ke2 Bd3 Black Kh2"),
    ]));
}

#[test]
fn help_play() {
    insta::assert_snapshot!(solutions(&[
        ("Stipulation h#2", "White Kc3 Rb3 Pc6 Rf6 Black Ke4"),
        ("Stipulation h=1.5", "White Kf6 Be4 Black Kg8 Pe5"),
        ("Stipulation exact-h#2", "White Ke2 Pf4 Rb4 Black Kg2"),
        ("Stipulation hsx2", "White Ke7 Ra2 Pd5 Pf7 Black Kg7 Se5"),
        ("Stipulation hr+1.5", "White Ke7 Pd4 Rb5 Pe6 Black Kh7 Rg8"),
        ("Stipulation reci-h(x)+1", "White Kd6 Bc7 Sc8 Bc6 Black Kd8"),
        ("Stipulation reci-h(x)#2", "White Kh7 Qb5 Rd7 Sh1 Black Kf6 Pe4"),
        ("Stipulation h#2 Option SetPlay", "White Kd3 Rb3 Bb4 Black Kf1 Re4 Pe2"),
        ("Stipulation h#1.5 Option SetPlay", "White Kc6 Ra6 Black Kb8 Pf4 Ba5"),
        ("Stipulation h#2 Option WhiteToPlay", "White Kc4 Rh4 Black Ke1 Pd2 Rc2 Sh1"),
        ("Stipulation hx1 Option Duplex", "White Kc5 Bf5 Black Ke3"),
    ]));
}

#[test]
fn series_play() {
    insta::assert_snapshot!(solutions(&[
        ("Stipulation ser-#3", "White Kb7 Pd7 Sf7 Black Ke7"),
        ("Stipulation ser-=3", "White Kf2 Qg3 Black Kh1 Sh3"),
        ("Stipulation ser-h#2", "White Kf6 Re6 Pd7 Sd6 Black Kf8"),
        ("Stipulation ser-sx2", "White Kc1 Sf5 Qf1 Black Ka2"),
        ("Stipulation ser-r#2", "White Kd2 Pe4 Qc1 Black Ka2 Ba8 Pg5 Qf2"),
        ("Stipulation ser-hsx1", "White Kg1 Sg3 Bf3 Qe3 Black Kd5 Se1 Rc2"),
        ("Stipulation ser-reci-h(x)#2", "White Kf1 Rg3 Black Kh1"),
        ("Stipulation 2->ser-h#2", "White Ke7 Pg6 Rd7 Black Kg7 Sd6 Sf3"),
        ("Stipulation ser-h#2 Option SetPlay", "White Kg6 Rh6 Qg4 Black Kg8"),
        ("Stipulation pser-#3", "White Kd5 Pb6 Qg6 Black Kb7"),
        ("Stipulation pser-h#2", "White Kd2 Rc7 Black Kb1 Rb4 Qa1"),
        ("Stipulation pser-sx2", "White Kc6 Pc7 Pe7 Black Ka8"),
        ("Stipulation phser-#3", "White Kh5 Rc8 Pb3 Black Kh7"),
    ]));
}

#[test]
fn goals() {
    insta::assert_snapshot!(solutions(&[
        ("Stipulation #=1", "White Kb5 Pb7 Qh1 Black Kb8"),
        ("Stipulation +1", "White Kh3 Bb8 Rg6 Black Kh1 Pa3"),
        ("Stipulation x1", "White Kb7 Sb4 Pc6 Black Ke7 Pf7 Pe6 Pc7"),
        ("Stipulation h!=1", "White Kd8 Sc7 Black Kb8 Qf4 Pb6 Qc6"),
        ("Stipulation c811", "White Kf6 Pe7 Pe4 Re8 Black Kh8 Be3 Qb1 Sg8"),
        ("Stipulation ser-ct2", "White Kf4 Bd3 Black Kg1 Rf3 Ph2"),
        ("Stipulation ser-<>3", "White Ke5 Rf4 Rf8 Pd7 Black Kh7"),
        ("Stipulation ~1", "White Kb2 Rc1 Sa2 Black Kc4 Pa3 Rc3 Pb3"),
        ("Stipulation %1", "White Ke7 Rf7 Rf2 Sg8 Black Kc8 Rf8 Pd6"),
    ]));
}

#[test]
fn structured_stipulations() {
    insta::assert_snapshot!(solutions(&[
        ("SStipulation White 3a[#]d & - 4hh[#]", "White Kd3 Rh2 Ra5 Black Kb4"),
        ("SStipulation White 1a[#]d | 2s[#]", "White Ke2 Sf3 Ra2 Se3 Black Kf4 Pc3"),
        ("SStipulation Black 2hh[/1d[x]a{!+}]", "White Ke5 Re7 Black Kg7"),
        ("SStipulation Black 1h[3a[#]d]h", "White Ka5 Qh8 Pb7 Black Kb8 Bh4"),
        ("SStipulation White 3:3s[#]", "White Kd6 Se5 Ba3 Ra7 Black Kb6 Pc4"),
        ("SStipulation White 1a[x&!+]d", "White Ka1 Qb1 Black Kd2 Pg6 Pe2"),
        ("SStipulation Black 4h[=]h[#]", "White Kf2 Rb7 Black Kd1 Pe2 Pf7 Pf3"),
        ("SStipulation White 1a[>1a[x]d]d{!1a[x]d} Option Variations", "White Kh8 Pf5 Black Kf6"),
    ]));
}

#[test]
fn a_constraint_binds_the_first_move_of_a_further_branch() {
    let men = "White Ke5 Pc5 Black Kb5 Rc4";
    for branch in ["1h[1h[x]h]{C}h", "1a[1h[x]h]{C}d"] {
        let solve = |ban: &str| solutions(&[(&format!("SStipulation White {}", branch.replace('C', ban)), men)]);
        // After any move Black can check, but never mate.
        assert!(solve("!1a[#]d").contains("1.Ke5-d5"), "{branch}");
        assert!(!solve("!1a[+]d").contains("1."), "{branch}");
    }
}

#[test]
fn an_ending_that_holds_in_the_diagram_hides_no_key() {
    let text = solutions(&[("SStipulation White 2ad[1a[zd2]d]", "White Kd3 Sc2 Black Kd5")]);
    assert!(text.contains("1.Kd3-d2 z") && text.contains("1.Kd3-c3 !"), "{text}");
}

#[test]
fn after_the_key_of_a_parry_series_only_a_check_is_answered() {
    let after_key = |men| solutions(&[("Stipulation pser-x2 Option PostKeyPlay", men)]);
    let quiet = after_key("White Kg2 Black Ke3 Rh3");
    assert!(quiet.contains("1...  ...  2.Kg2*h3 x") && !quiet.contains("Ke3-"), "{quiet}");
    let check = after_key("White Ka1 Rb8 Black Kh8 Ph7 Bd5");
    assert!(check.contains("1...Bd5-g8   2.Rb8*g8 + x") && check.contains("1...Kh8-g7\n        refutes."), "{check}");
}

#[test]
fn options_of_listing() {
    insta::assert_snapshot!(solutions(&[
        ("Stipulation #2 Option Variations Try", "White Kc3 Bb6 Be3 Rd8 Black Ka2"),
        ("Stipulation #2 Option Defence 2", "White Kc4 Pg6 Sc1 Black Ka1 Qb2 Sa2 Pg4"),
        ("Stipulation #2 Option Variations SetPlay", "White Kf7 Ra5 Rc4 Black Kd7 Bc8"),
        ("Stipulation #2 Option Variations NoThreat", "White Kf6 Ph7 Black Kf8 Pg7 Pg6"),
        ("Stipulation #3 Option Variations NoShortVariations", "White Kd3 Pa3 Pd4 Re2 Black Kb1"),
        ("Stipulation #2 Option PostKeyPlay", "White Kh3 Qf4 Sf1 Bg1 Black Kh1"),
        ("Stipulation sx2 Option Variations MatesIn1", "White Kc2 Rg7 Black Kf1"),
        ("Stipulation #2 Option Try TrivialTriesAvoid", "White Kd8 Ra8 Qg8 Qd7 Black Kf6 Pc7 Bh8 Qd4"),
        ("Stipulation rx2 Option Try", "White Kh2 Pd2 Black Kf2 Bb1 Pb3 Pc6"),
    ]));
}

#[test]
fn options_that_change_the_play() {
    insta::assert_snapshot!(solutions(&[
        ("Stipulation sx2 Option Variations Quodlibet", "White Kc3 Pb2 Pe2 Re7 Black Ka2 Sa3"),
        ("Stipulation hx2 Option GoalIsEnd", "White Ka6 Pc5 Black Ka8 Bg7"),
        ("Stipulation h#1 Option NullMoves", "White Ke3 Rg3 Pf2 Rd2 Black Kf1 Pc4"),
        ("Stipulation #3 Option Threat 1", "White Ke7 Rg8 Qd6 Black Kh7 Ph3 Pe6"),
        ("Stipulation #3 Option MaxFlightsquares 0", "White Kg5 Rc4 Rh8 Qd8 Black Kg7 Pb7"),
        ("Stipulation #3 Option NonTrivial 0 0", "White Kh4 Sh3 Bd3 Rg4 Black Kh1 Pb4"),
        ("Stipulation h#3 Option StopOnShortSolutions", "White Kc3 Rd2 Black Kb1 Pa2"),
    ]));
}

#[test]
fn goals_of_special_moves() {
    insta::assert_snapshot!(solutions(&[
        ("Stipulation hep1", "White Ka1 Pc5 Black Kh8 Pb7d7"),
        ("Stipulation ser-002", "White Ke1 Rh1 Sg1 Pe2h3 Black Ka8"),
        ("Stipulation ser-zc32", "White Ka1 Black Kh8"),
        ("Stipulation h##2", "White Kh3 Ph2 Ba4 Ph5 Rf3 Black Kh1 Rd6 Qg8"),
        ("Stipulation h##!3", "White Kg6 Pe6 Qg8 Pf4 Black Kh8 Ph6 Qc5"),
        ("Stipulation h!#1", "White Ke2 Ra3 Ph2 Sa8 Black Ke4 Pb5 Qb4 Sg4"),
        ("Stipulation ser-kd51", "White Ka1 Sb1b3 Pd2 Black Kh8 Pd5"),
    ]));
}

#[test]
fn a_reflex_attacker_that_can_mate_has_failed() {
    insta::assert_snapshot!(solutions(&[
        ("Stipulation r#2", "White Kb6 Rh1 Black Ka8"),
        ("Stipulation ser-r#2", "White Kb6 Rh1 Black Ka8"),
    ]));
}

#[test]
fn proof_games() {
    let array = "White Ke1 Qd1 Ra1h1 Bc1f1 Sb1g1 Pa2b2c2d2f2g2h2 Black Ke8 Qd8 Ra8h8 Bc8f8 Sb8g8 Pa7b7c7e7f7g7h7";
    insta::assert_snapshot!(solutions(&[
        ("Stipulation dia2", &format!("{array} Black Pd7").replace("Sb8g8", "Sb8e4")),
        ("Stipulation ser-dia4", &format!("{array} White Pd7")),
        ("Pieces White Ka1 Pb7 Black Kh8 Stipulation a=>b2", "White Ka1 Sd7 Black Kh8"),
    ]));
}

#[test]
fn first_moves_are_numbered_in_a_fixed_order() {
    let men = "White Kc6 Rh1 Black Ka8";
    insta::assert_snapshot!(solutions(&[
        ("Stipulation #2 Option MoveNumbers", men),
        ("Stipulation #2 Option StartMoveNumber 17 UpToMoveNumber 19", men),
        ("Stipulation #3 Option MaxSolutions 1", men),
        ("Stipulation h#2 Option MaxSolutions 3", men),
        ("Stipulation h#2 Option Intelligent 1 UpToMoveNumber 1", men),
    ]));
}

#[test]
fn options_that_do_not_apply_are_named() {
    let men = "White Kc6 Rh1 Black Ka8";
    insta::assert_snapshot!(solutions(&[
        ("Stipulation #1 Option Quodlibet WhiteToPlay Threat 1 StopOnShortSolutions", men),
        ("Stipulation ser-#1 Option SetPlay PostKeyPlay", men),
    ]));
}

#[test]
fn impossible_positions_are_refused() {
    insta::assert_snapshot!(solutions(&[
        ("Stipulation #1", "White Rh1 Black Ka8"),
        ("Stipulation #1", "White Kc6c1 Black Ka8"),
        ("Stipulation #1", "White Kc6 Ra1 Black Ka8"),
    ]));
}

#[test]
fn play_is_worded_in_the_language_of_the_file() {
    let french =
        "DebutProbleme Enonce #2 Option SansEchiquier Variantes Essais Pieces Blanc Rc6 Th1 Noir Rb8 FinProbleme";
    let german =
        "AnfangProblem Forderung #2 Option OhneBrett NachSchluessel Steine Weiss Kb6 Th1 Schwarz Kb8 Bh7 EndeProblem";
    insta::assert_snapshot!([french, german].map(|text| dawson::solve(text).unwrap()).concat());
}

#[test]
fn a_series_may_pass_through_stalemate_but_not_through_a_capture() {
    let stalemates = solutions(&[("Stipulation exact-ser-=2", "White Kb6 Bc8 Pe4 Black Kb8 Pb7")]);
    assert!(stalemates.contains("1.Bc8*b7   2.e4-e5 ="));
    let captures = solutions(&[("Stipulation exact-ser-x2", "White Ka1 Rh1 Black Kc8 Ph2h3")]);
    assert!(captures.contains("2.Rh1*h2 x") && !captures.contains("2.Rh2*h3"), "{captures}");
}

#[test]
fn later_moves_of_a_line_are_numbered_too() {
    let men = "White Kc6 Rh1 Black Ka8";
    insta::assert_snapshot!(solutions(&[
        ("Stipulation h#2 Option StartMoveNumber 1:12 UpToMoveNumber 2:14", men),
        ("Stipulation ser-h#3 Option StartMoveNumber 1:1 UpToMoveNumber 1:1", men),
        ("Stipulation #2 Option StartMoveNumber 1:12", men),
    ]));
}

#[test]
fn conditions_hold_for_part_of_the_play() {
    let (rooks, pawns) = ("White Kb6 Rh1 Black Ka8 Rg8", "White Kh1 Pa4 Black Kh8 Sb5 Pc6 Ph7");
    insta::assert_snapshot!(solutions(&[
        // Under Madrasi the rooks paralyse each other after 1.Rh8.
        ("Stipulation h#1 Option ConditionsUntilPly 1 Condition Madrasi", rooks),
        ("Stipulation h#1 Option ConditionsUntilPly 2 Condition Madrasi", rooks),
        ("Stipulation h#1 Option ConditionsFromPly 2 Cond Madrasi", rooks),
        // The paralysed rook checks as soon as Madrasi is over, so the king may not stay on its file.
        ("Stipulation h~0.5 Option HalfDuplex ConditionsUntilPly 1 Condition Madrasi", "White Kc2 Ra5 Black Ka8 Rh5"),
        ("Stipulation exact-ser-x2 Option ConditionsUntilPly 1 Condition Circe", pawns),
        ("Stipulation exact-ser-x2 Option ConditionsFromPly 2 ConditionsUntilPly 2 Condition Circe", pawns),
        ("Stipulation h#1 Option ConditionsFromPly 3 ConditionsUntilPly 2 Condition Madrasi", rooks),
        ("Stipulation h#1 Option ConditionsFromPly 2 Condition Hole d4", rooks),
    ]));
}

#[test]
fn invisible_men() {
    let men = "White Ka2 Qd1 Pb3 Black Ka5 Pa6 TotalInvisible 1";
    insta::assert_snapshot!(solutions(&[
        ("Stipulation h#1", "White Kc3 Qe4 Black Ka3 Pa2 TotalInvisible 1"),
        ("Stipulation h#1.5", "White Kh1 Black Kh8 Rg8 Ph7 Pg7 Sd6 TotalInvisible 1"),
        ("Stipulation h#1", "White Qc1 Qc6 Black Ka1 Sb1 Se7 TotalInvisible 1"),
        // White's king can only stand on c8, which the first move reveals.
        ("Stipulation h#0.5", "White Qb8 Qa5 Black Ke8 Pf7 Bf8 TotalInvisible 1"),
        ("Stipulation #2", men),
        ("Stipulation h#1 Condition Circe", men),
        ("Stipulation h#1", "White Ka1 Gb2 Black Kh8 TotalInvisible 1"),
        ("Stipulation h#1", "White Qa1 TotalInvisible 1"),
        ("Stipulation h#1", "White Qa1 TotalInvisible 9"),
    ]));
}

#[test]
fn options_at_their_edges() {
    insta::assert_snapshot!(solutions(&[
        // A check that Black need not give is no set play, unless short lines are asked for.
        ("Stipulation s+2 Option SetPlay", "White Kf5 Black Kh1 Pg7 Ph7"),
        ("Stipulation s+2 Option SetPlay MatesIn1", "White Kf5 Black Kh1 Pg7 Ph7"),
        // Threats and zugzwang come with the variations.
        ("Stipulation sx3 Option SetPlay", "White Kh8 Pc2b4 Sc3 Rc1 Black Kd2 Pc4"),
        // 2.Qxf6 is not the threat 2.Qxf6xg7, so the moves of that pawn are defences.
        ("Stipulation #2 Option Variations Condition SeriesCapture", "White Ka1 Ph6 Qc2 Black Kh8 Bg8 Pf6g7h7"),
        // 2.Qxh1-a1 is not the threat 2.Qa1, nor is a capture that costs a pawn the quiet 2.Bg2.
        (
            "Stipulation #2 Option Variations PostKeyPlay Condition Take&MakeChess",
            "White Ke6 Qe1 Sb7d8 Pb3d2h3a4 Bh7 Black Kd4 Pa7b4c6e7h4h2"
        ),
        (
            "Stipulation #2 Option Variations PostKeyPlay Condition Breton",
            "White Kd1 Rc4e1g6 Bc8h3 Sa5b7 Pe5 Black Kd5 Rh5 Bh2 Pg3"
        ),
        // White may threaten to stalemate Black.
        ("Stipulation s=3 Option Threat 1 Quodlibet", "White Kc5 Bb7 Black Ka7"),
        // White's own capture ends the play, though Black could capture next.
        ("Stipulation semi-rx2 Option GoalIsEnd", "White Kh8 Bb1 Black Ka3 Ba2 Pb2"),
        // Help play ends when White has stalemated itself.
        ("Stipulation h!=1.5", "White Kh1 Pa2 Black Kf1 Pa4 Pb5 Bg1 Sc6"),
    ]));
}

#[test]
fn no_play_follows_a_move_that_mates_its_own_side() {
    let cornered = "White Ke1 Black Ke8 Qd1 Rb2";
    for (stipulation, men, lines) in [
        ("ser-!#2 Condition BackToBack", cornered, 1),
        ("exact-pser-!#2", cornered, 0),
        ("exact-h!#1.5 Condition WhiteEdgeMover", "White Kc6 Ph5 Black Ka1 Se5", 0),
    ] {
        let page = solutions(&[(&format!("Stipulation {stipulation}"), men)]);
        assert_eq!(page.lines().filter(|line| line.starts_with("  ")).count(), lines, "{page}");
    }
}

#[test]
fn keeping_a_mating_piece_allows_a_bare_king_in_the_diagram() {
    let page =
        solutions(&[("Stipulation h+1 Option KeepMatingPiece Condition AntiAndernach", "White Kf3 Black Kd5 Qa2")]);
    assert!(page.contains("1.Qa2-g2=w Kf3-e2 +"), "{page}");
}

#[test]
fn a_position_is_reached_only_with_the_stated_attributes_and_boards() {
    for (condition, start, target, lines) in [
        ("Condition AliceChess", "Rb2", "Rb4", 6),
        ("Condition AliceChess", "Rb2", "White AliceB Rb4", 1),
        ("", "Pb3 White Kamikaze Pc3", "Pb4 White Kamikaze Pc4", 2),
        ("", "Pb3 White Kamikaze Pc3", "Pc4 White Kamikaze Pb4", 0),
        ("Condition FrischaufCirce", "Pb7", "Sb8", 1),
    ] {
        let commands = format!("{condition} Pieces Black Kh7 White Ka1 {start} Stipulation ser-a=>b2");
        let page = solutions(&[(&commands, &format!("Black Kh7 White Ka1 {target}"))]);
        assert_eq!(page.lines().filter(|line| line.ends_with(" a=>b")).count(), lines, "{page}");
    }
}
