use rstest::rstest;

use crate::command::Run;
use crate::corpus;
use crate::project::{Project, assert_says};

const RELEASES: [&str; 9] = ["7", "8", "9", "10", "11", "12", "13", "14", "15"];

fn wrong_in(releases: &[&str]) -> Project {
    let project = Project::with_llvm(&RELEASES);
    for release in releases {
        project.program(release, "echo one; echo 2");
    }
    project
}

fn changes(run: &Run) -> Vec<&str> {
    run.printed().lines().filter_map(|line| line.strip_prefix("The outcome changes between ")).collect()
}

#[test]
fn the_neighbours_are_found_without_trying_every_release() {
    let project = wrong_in(&RELEASES[..3]);
    let run = project.run_programs("bisect in/sum.bc");
    assert_eq!(changes(&run), ["9 and 10."]);
    assert_says(&run, 0, "      -two\n      +2\n");
    assert_says(&run, 0, "Given the output for 9, LLVM 10 does as with its own, so the change is in LLVM.");
    let calls = project.calls();
    assert!(["8", "12", "13"].iter().all(|release| !calls.contains(&format!("opt {release} "))), "{calls}");
}

#[rstest]
#[case::ends_that_agree(&["12"], "", &["11 and 12.", "12 and 13."])]
#[case::all(&["8", "15"], "--all", &["7 and 8.", "8 and 9.", "14 and 15."])]
#[case::range(&["8", "15"], "--oldest 9", &["14 and 15."])]
#[case::list(&["8", "9"], "--to 14,8,11", &["8 and 11."])]
fn each_change_among_the_releases_is_named(#[case] wrong: &[&str], #[case] flags: &str, #[case] expected: &[&str]) {
    let run = wrong_in(wrong).run_programs(&format!("bisect in/sum.bc {flags}"));
    assert_eq!((run.status, changes(&run).as_slice()), (0, expected));
}

#[test]
fn a_refusal_at_one_end_hides_no_fault() {
    let project = wrong_in(&["13"]);
    project.write("late.ll", "declare void @late(ptr preallocated(i8))\ndefine i32 @main() {\n  ret i32 0\n}\n");
    assert_eq!(changes(&project.run_programs("bisect late.ll")), ["10 and 11.", "12 and 13.", "13 and 14."]);
}

#[test]
fn no_change_is_status_1() {
    assert_says(&wrong_in(&[]).run_programs("bisect in/sum.bc --newest 9"), 1, "No change from 7 to 9.");
}

#[test]
fn a_change_that_follows_the_conversion_is_not_blamed_on_llvm() {
    let project = Project::with_llvm(&["14", "18"]);
    project.run("convert in/sum.bc --to 18 -o bad.bc");
    project.tool("18", "llc", &format!("cmp -s optimized.bc {} && exit 1", project.path("bad.bc").display()));
    let run = project.run_programs("bisect in/sum.bc");
    assert_says(&run, 0, "Rules that differ between the two conversions:\n  only for 18: ");
    assert_says(&run, 0, "LLVM 18 does as 14 did, so the change comes with the conversion for 18.");
}

#[test]
fn without_llvm_it_finds_where_a_refusal_ends() {
    let run = Project::empty().run(&format!("bisect {}", corpus("22/obstacles.bc")));
    assert_says(&run, 0, "The outcome changes between 8 and 9.\n   8  refused: ");
    assert_says(&run, 0, "LLVM has no part in the change");
}

#[rstest]
#[case("in/sum.bc --to 7", 2, "needs two releases")]
#[case("in/sum.bc --check compile", 2, "see --llvm-root")]
#[case("absent.bc", 1, "cannot read absent.bc")]
#[case("linker", 1, "linker: ")]
fn what_cannot_be_searched_is_an_error(#[case] arguments: &str, #[case] status: i32, #[case] cause: &str) {
    assert_says(&Project::with_llvm(&[]).run(&format!("bisect {arguments}")), status, cause);
}
