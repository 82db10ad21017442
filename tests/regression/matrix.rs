use std::fs;

use rstest::rstest;

use crate::command::bcshift_in;
use crate::corpus;
use crate::project::{Project, assert_says, has_row};

#[test]
fn the_grid_has_a_row_for_each_bitcode_file() {
    let run = Project::new().matrix(&[]);
    assert_eq!(run.status, 0);
    assert!(has_row(&run, &["file", "7", "22"]) && has_row(&run, &["refused", "1", "0"]), "{run:?}");
    assert!(has_row(&run, &["plain.bc", "unchanged", "rewritten"]), "{run:?}");
    assert!(has_row(&run, &["deep/rare", "refused", "unchanged"]), "{run:?}");
    assert!(!run.printed().contains("notes"));
}

#[test]
fn a_summary_leaves_the_rows_out() {
    let run = Project::new().matrix(&["--summary"]);
    assert!(has_row(&run, &["refused", "1", "0"]) && !run.printed().contains("plain.bc"), "{run:?}");
}

#[test]
fn a_damaged_file_fails_the_run_but_not_the_rest() {
    let project = Project::new();
    project.write("in/cut.bc", &fs::read(corpus("7/arithmetic.bc")).unwrap()[..200]);
    let run = project.matrix(&["--save", "base.json"]);
    assert!(run.status == 1 && run.printed().contains("failed: cut.bc to 7: unreadable: malformed"), "{run:?}");
    assert!(has_row(&run, &["plain.bc", "unchanged", "rewritten"]));
    assert_eq!(project.matrix(&["--baseline", "base.json"]).status, 0, "a known failure is no regression");
}

#[test]
fn an_empty_corpus_is_an_error() {
    let run = bcshift_in(tempfile::tempdir().unwrap().path(), &["matrix", ".", "--to", "7"]);
    assert!(run.status == 1 && run.stderr.contains("found no bitcode"), "{run:?}");
}

#[test]
fn damaged_files_archives_and_objects_get_rows() {
    let project = Project::new();
    project.write("in/empty.bc", "");
    project.copy("containers/gnu.a", "in/gnu.a");
    project.copy("containers/elf.o", "in/elf.o");
    let run = project.run("matrix in --to 22");
    for row in [["empty.bc", "unreadable"], ["gnu.a", "unchanged"], ["elf.o", "unchanged"]] {
        assert!(run.status == 1 && has_row(&run, &row), "{run:?}");
    }
}

#[rstest]
#[case("--llvm 14=in", "no opt and no llvm-dis")]
#[case("--llvm 7", "14=/usr/lib/llvm-14/bin")]
#[case("--llvm-root in", "found no LLVM in in")]
#[case("--llvm-root absent", "cannot read absent")]
#[case("--check compile", "needs LLVM 7")]
#[case("--check verify --exec true", "--check verify does not ask for")]
#[case("--exec no-such-driver", "found no program no-such-driver")]
#[case("--exec '", "missing closing quote")]
#[case("--link-arg -lz", "nothing is linked")]
#[case("--check run --linker no-such-linker", "found no program no-such-linker")]
#[case("--rerun", "--baseline")]
fn a_wrong_flag_is_a_usage_error(#[case] flags: &str, #[case] cause: &str) {
    assert_says(&Project::new().run(&format!("matrix in --to 7 {flags}")), 2, cause);
}

#[cfg(unix)]
#[test]
fn names_stay_text_in_every_report() {
    let project = Project::new();
    project.copy("7/arithmetic.bc", "in/</script><img src=x>&\"\x1B[2J\n.bc");
    let run = project.matrix(&["--junit", "out.xml", "--html", "out.html", "--save", "base.json"]);
    let shown = "</script><img src=x>&\"\\u{1b}[2J\\n.bc";
    assert_says(&run, 0, shown);
    assert!(project.read("out.xml").contains("&lt;/script&gt;&lt;img src=x&gt;&amp;&quot;\\u{1b}[2J\\n.bc"));
    assert_eq!(project.page_data("out.html")["files"][0]["name"], shown);
    assert_says(&project.matrix(&["--baseline", "base.json"]), 0, "6 the same");
}
